/* Files from web/ and docs/, compiled in so that the command needs nothing beside it. */
#pragma once

#include "problem/problem.h"

extern const char asset_replay_html[], asset_viewer_css[], asset_viewer_js[];
extern const char asset_rules_sliding_md[], asset_rules_sliding_ko_md[];
extern const char asset_rules_stacking_md[], asset_rules_stacking_ko_md[];

static inline const char *rules_markdown(const Problem *problem, Language language)
{
    if (language == SLIDESTACK_KOREAN)
        return is_slide(problem) ? asset_rules_sliding_ko_md : asset_rules_stacking_ko_md;
    return is_slide(problem) ? asset_rules_sliding_md : asset_rules_stacking_md;
}

#include "base/translate.h"

#include <string.h>

static const Message catalogue[] = {
#include "ko.inc"
    {NULL, NULL},
};

const Message *message_catalogue(void)
{
    return catalogue;
}

const char *tr(Language language, const char *english)
{
    if (language != SLIDESTACK_KOREAN || !*english)
        return english;
    for (const Message *message = catalogue; message->english; message++)
        if (strcmp(message->english, english) == 0)
            return message->korean;
    return english;
}

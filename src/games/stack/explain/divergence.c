#include "games/stack/explain/divergence.h"

#include "recording/walk.h"

/* A flaw is a wrong order, direction or stored place of a piece that is on the right cell. Where
 * only bottom pieces act, the stored places of the others do not count. */
static bool has_flaw(const ReferenceGame *reference, size_t step, const HeldPosition *held,
                     StackDivergenceKind kind, int piece)
{
    const HeldPiece *item = held_piece(held, piece);
    const Piece right = reference->after[step].piece[piece];
    if (!item)
        return false;
    if (kind == STORED_PLACE_DIFFERS)
        return held->has_table && !same_place(held->stored[piece], place_of(right)) &&
               (reference->movers == ALL_PIECES_ACT || right.height == 0);
    if (kind == FACING_DIFFERS)
        return held->knows_facings && item->facing != right.facing;
    return held->knows_order && item->level != right.height;
}

static bool has_flaw_after(const StackComparison *comparison, size_t step, StackDivergenceKind kind,
                           int piece)
{
    HeldPosition held;
    return reader_read(&comparison->reader, comparison->event_after[step], &held) &&
           has_flaw(reference_of(comparison), step, &held, kind, piece);
}

uint64_t flaws_after(const StackComparison *comparison, size_t step)
{
    static const StackDivergenceKind kinds[] = {ORDER_DIFFERS, FACING_DIFFERS,
                                                STORED_PLACE_DIFFERS};
    const ReferenceGame *reference = reference_of(comparison);
    HeldPosition held;
    uint64_t flaws = 0;
    if (reader_read(&comparison->reader, comparison->event_after[step], &held))
        for (int piece = 0; piece < reference->setup.piece_count; piece++)
            for (size_t i = 0; i < COUNT_OF(kinds); i++)
                flaws = flaws << 1 | has_flaw(reference, step, &held, kinds[i], piece);
    return flaws;
}

/* Goes back to the step since which the piece has had this flaw. */
static bool trace_back(const StackComparison *comparison, size_t due, StackDivergenceKind kind,
                       int piece, StackDivergence *divergence)
{
    size_t step = step_seen_before(comparison, due);
    if (step == 0 || !has_flaw_after(comparison, step, kind, piece))
        return false;
    size_t before = step_seen_before(comparison, step);
    while (before > 0 && has_flaw_after(comparison, before, kind, piece)) {
        step = before;
        before = step_seen_before(comparison, step);
    }
    /* Among steps that were not seen one by one, only the piece's own is known to touch it. */
    if (before + 1 != step && !reference_carries(reference_of(comparison), step, piece))
        return false;
    *divergence = (StackDivergence){.kind = kind,
                                    .piece = piece,
                                    .step = step,
                                    .shows_at = due,
                                    .first_event = comparison->event_after[before],
                                    .last_event = comparison->event_after[step]};
    return reader_read(&comparison->reader, divergence->last_event, &divergence->held);
}

/* A piece that is on the wrong side of the actor in its pile, or NO_PIECE. */
static int misplaced_neighbour(const ReferenceGame *reference, const HeldPosition *held,
                               size_t step)
{
    const int actor = reference_actor(reference, step);
    const Piece *right = reference->after[step - 1].piece;
    const HeldPiece *own = held_piece(held, actor);
    if (!own || !held->knows_order ||
        (reference->movers == BOTTOM_PIECES_ACT && own->level > 0 && right[actor].height > 0))
        return NO_PIECE;
    for (int i = 0; i < held->pieces.count; i++) {
        const HeldPiece *other = &held->pieces.item[i];
        if (same_place(other->place, own->place) &&
            (other->level > own->level) != (right[other->piece].height > right[actor].height))
            return own->level != right[actor].height ? actor : other->piece;
    }
    return NO_PIECE;
}

/* Whether the actor went where the direction that the program held for it leads. */
static bool went_as_held(const ReferenceGame *reference, size_t step, const HeldPosition *before,
                         const HeldPosition *after)
{
    const int actor = reference_actor(reference, step);
    const HeldPiece *from = held_piece(before, actor), *to = held_piece(after, actor);
    if (!from || !to || from->facing == NO_FACING)
        return from && to;
    StackSetup alone = reference->setup;
    alone.piece_count = 1;
    alone.piece[0] = reference->after[step - 1].piece[actor];
    alone.piece[0].facing = (uint8_t)from->facing;
    alone.piece[0].height = 0;
    StackGame game;
    stack_start(&game, &alone, reference->movers);
    stack_step(&game, 0);
    return same_place(to->place, place_of(game.piece[0]));
}

/* An older flaw is the cause only if `step` depends on it. `after` is NULL if it was not made. */
static bool find_cause(const StackComparison *comparison, size_t step, const HeldPosition *after,
                       StackDivergence *divergence)
{
    const ReferenceGame *reference = reference_of(comparison);
    const int actor = reference_actor(reference, step);
    HeldPosition before;
    if (!reader_read(&comparison->reader,
                     comparison->event_after[step_seen_before(comparison, step)], &before))
        return false;
    const int neighbour = misplaced_neighbour(reference, &before, step);
    if (neighbour != NO_PIECE && trace_back(comparison, step, ORDER_DIFFERS, neighbour, divergence))
        return true;
    if (reference->after[step].step.landing == RESTED)
        return false;
    return trace_back(comparison, step, STORED_PLACE_DIFFERS, actor, divergence) ||
           (after && went_as_held(reference, step, &before, after) &&
            trace_back(comparison, step, FACING_DIFFERS, actor, divergence));
}

static int count_copies(const HeldPosition *held, int piece)
{
    int count = 0;
    for (int i = 0; i < held->pieces.count; i++)
        count += held->pieces.item[i].piece == piece;
    return count;
}

/* The actor comes first, because whatever it carries goes wrong with it. */
static bool name_difference(const StackComparison *comparison, StackDivergence *divergence)
{
    const ReferenceGame *reference = reference_of(comparison);
    const int count = reference->setup.piece_count;
    for (int i = 0; i < count; i++) {
        divergence->piece = (reference_actor(reference, divergence->step) + i) % count;
        const Piece right = reference->after[divergence->step].piece[divergence->piece];
        const int copies = count_copies(&divergence->held, divergence->piece);
        divergence->kind = copies == 0 ? PIECE_LOST : PIECE_DOUBLED;
        if (copies != 1)
            return true;
        divergence->kind = CELL_DIFFERS;
        if ((i == 0 || reader_trusts(&comparison->reader, right)) &&
            !same_place(held_piece(&divergence->held, divergence->piece)->place, place_of(right)))
            return true;
    }
    return false;
}

/* Where steps are not counted, one that was left out shows only when another piece moves. */
static bool was_left_out(const StackComparison *comparison, const StackDivergence *divergence)
{
    const ReferenceGame *reference = reference_of(comparison);
    const int actor = reference_actor(reference, divergence->step);
    const HeldPiece *item = held_piece(&divergence->held, actor);
    return !comparison->counts_steps && item && step_moves(&reference->after[divergence->step]) &&
           same_place(item->place, place_of(reference->after[divergence->step - 1].piece[actor]));
}

static bool find_wrong_cell(const StackComparison *comparison, StackDivergence *divergence)
{
    const size_t step = comparison->divergent_step;
    HeldPosition after;
    if (!reader_read(&comparison->reader, comparison->divergent_event, &after))
        return false;
    if (find_cause(comparison, step, &after, divergence))
        return true;
    *divergence = (StackDivergence){.step = step,
                                    .shows_at = step,
                                    .first_event = comparison->event_after[comparison->steps],
                                    .last_event = comparison->divergent_event,
                                    .held = after};
    divergence->is_left_out = was_left_out(comparison, divergence);
    if (divergence->is_left_out &&
        !reader_read(&comparison->reader, divergence->first_event, &divergence->held))
        return false;
    return name_difference(comparison, divergence);
}

static bool loop_ends_before(const Recording *recording, size_t round, size_t event)
{
    const Site *loop = recording_site_of(recording, round);
    for (size_t at = round; at < event; at++) {
        const Site *site = recording_site_of(recording, at);
        if (site->kind == SITE_LOOP_END && site->function == loop->function &&
            site->line == loop->line)
            return true;
    }
    return false;
}

/* The outermost loop that has begun since the start and is running at the first move, or NO_ID. */
static SiteId find_turn_loop(const StackComparison *comparison)
{
    enum { MAX_EVENTS_TO_FIRST_MOVE = 5000 };
    const Recording *recording = recording_of(comparison);
    const size_t start = comparison->reader.start;
    const size_t move = reader_next_change(&comparison->reader, start + 1);
    for (size_t at = start; move - start < MAX_EVENTS_TO_FIRST_MOVE && at < move; at++)
        if (recording_site_of(recording, at)->kind == SITE_LOOP_ROUND &&
            recording_call_within(recording, recording->events[move].call,
                                  recording->events[at].call) &&
            !loop_ends_before(recording, at, move))
            return recording->events[at].site;
    return NO_ID;
}

/* The last change up to `to` that comes after `from`. */
static size_t last_change(const PositionReader *reader, size_t from, size_t to)
{
    for (size_t next = from; next <= to; next = reader_next_change(reader, next + 1))
        from = next;
    return from;
}

/* Where steps are not counted: the first move that was left out, and made on a later turn. */
static bool find_late_move(const StackComparison *comparison, StackDivergence *divergence)
{
    if (comparison->counts_steps)
        return false;
    const ReferenceGame *reference = reference_of(comparison);
    const Event *events = recording_of(comparison)->events;
    const SiteId turn_loop = find_turn_loop(comparison);
    size_t at = comparison->reader.start, turn = 0;
    for (size_t step = 1; step <= MIN(comparison->steps, reference->ending); step++) {
        if (comparison->event_after[step] == NO_EVENT)
            continue;
        const size_t before = comparison->event_after[step_seen_before(comparison, step)];
        const size_t move = last_change(&comparison->reader, before, comparison->event_after[step]);
        size_t turn_start = before;
        for (; at < move; at++)
            if (events[at].site == turn_loop && ++turn == reference_turn(reference, step) + 1)
                turn_start = at;
        if (turn <= reference_turn(reference, step))
            continue;
        *divergence = (StackDivergence){.kind = CELL_DIFFERS,
                                        .piece = reference_actor(reference, step),
                                        .step = step,
                                        .shows_at = step,
                                        .first_event = before,
                                        .last_event = MAX(turn_start, before),
                                        .is_left_out = true};
        return reader_read(&comparison->reader, before, &divergence->held);
    }
    return false;
}

/* A loop that runs ahead from the first turn of every control does not count turns at all. */
static bool turn_loop_counts_turns(const StackComparisons *comparisons)
{
    StackDivergence late;
    for (size_t i = 1; i < comparisons->count; i++) {
        const StackComparison *control = &comparisons->comparison[i];
        if (reference_turn(reference_of(control), control->steps) > 1 &&
            (!find_late_move(control, &late) ||
             reference_turn(reference_of(control), late.step) > 1))
            return true;
    }
    return false;
}

/* Some programs stop on seeing that a move would end the game, and never make it. */
static bool makes_last_move(const StackComparisons *comparisons)
{
    for (size_t i = 1; i < comparisons->count; i++)
        if (comparisons->comparison[i].steps >= reference_of(&comparisons->comparison[i])->ending)
            return true;
    return false;
}

static StackDivergenceKind judge_end(const StackComparisons *comparisons,
                                     const StackComparison *comparison)
{
    const ReferenceGame *reference = reference_of(comparison);
    if (run_is_right(comparison->reader.run->recorded))
        return NO_DIVERGENCE;
    if (comparison->outcome == PLAY_WENT_ON)
        return PLAYS_ON;
    if (comparison->outcome != PLAY_STOPPED || !comparison->reader.run->recorded->answered)
        return FAILS_UNSEEN;
    const size_t next = reference_next_move(reference, comparison->steps);
    const bool was_due = next <= reference_final_step(reference) &&
                         (next != reference->ending || makes_last_move(comparisons));
    return was_due ? STOPS_EARLY : PRINTS_WRONGLY;
}

/* The step that should end the game, or else the last that was seen. What follows it is part of it:
 * the test for the end, and then either the way to the next step or all the rest of the run. */
static void find_last_step(const StackComparison *comparison, StackDivergence *divergence)
{
    const size_t end = recording_of(comparison)->event_count - 1;
    const size_t step = MIN(comparison->steps, reference_final_step(reference_of(comparison)));
    const bool is_whole =
        comparison->counts_steps &&
        (comparison->event_after[step] < end || !recording_of(comparison)->complete) &&
        step < reference_final_step(reference_of(comparison));
    const size_t before = is_whole || step == 0 ? step : step_seen_before(comparison, step);
    divergence->step = divergence->shows_at = step;
    divergence->first_event = comparison->event_after[before];
    divergence->last_event = end;
    /* Only a site that counts steps is known to come after the test for the end. */
    for (size_t next = step + !comparison->counts_steps;
         divergence->kind == PLAYS_ON && next <= comparison->steps; next++)
        if (comparison->event_after[next] != NO_EVENT) {
            divergence->last_event = comparison->event_after[next];
            return;
        }
}

void stack_divergence_find(const StackComparisons *comparisons, size_t run,
                           StackDivergence *divergence)
{
    const StackComparison *comparison = &comparisons->comparison[run];
    if (find_late_move(comparison, divergence) && turn_loop_counts_turns(comparisons))
        return;
    if (comparison->outcome == PLAY_DIVERGED && find_wrong_cell(comparison, divergence))
        return;
    const size_t due = step_due(comparison);
    if (comparison->outcome == PLAY_STOPPED && !run_is_right(comparison->reader.run->recorded) &&
        due <= reference_final_step(reference_of(comparison)) &&
        find_cause(comparison, due, NULL, divergence))
        return;
    *divergence = (StackDivergence){.kind = judge_end(comparisons, comparison)};
    find_last_step(comparison, divergence);
}

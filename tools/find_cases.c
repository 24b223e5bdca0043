/* Finds the test cases that take a search, and prints them as src/judge/stored_cases.inc.
 * It is seeded, so a run repeats. `./dev cases` runs it. */
#include "answer.h"
#include "cover.h"

#include "judge/mistakes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WITNESSES = 5, MAX_VARIANTS = 4, WITNESS_TRIES = 300000, SLOWEST_KEPT = 4 };

static void print_case(const Puzzle *puzzle, const char *tag, int rank)
{
    Buffer input = {0};
    puzzle_write(puzzle, &input);
    printf("{\"%s\", \"%s\", %d, \"", puzzle->problem->number, tag, rank);
    for (const char *at = buffer_text(&input); *at; at++)
        printf(*at == '\n' ? "\\n" : "%c", *at);
    puts("\"},");
    buffer_free(&input);
}

static bool shows(const Puzzle *puzzle, Model model)
{
    int64_t printed;
    return mistake_kit(puzzle->problem)->answer(puzzle, model, &printed) &&
           printed != answer_within(puzzle, SLIDESTACK_CONTEST_LIMIT);
}

/* Shrinks while the case still shows the model's mistake or, without one, keeps its end turn. */
static void simplify(Puzzle *puzzle, const Model *model, int end_turn)
{
    const CaseKit *kit = case_kit(puzzle->problem);
    for (size_t step = 0; step < kit->shrink_steps(puzzle); step++) {
        Puzzle simpler = *puzzle;
        if (kit->shrink(&simpler, step) &&
            (model ? shows(&simpler, *model)
                   : answer_within(&simpler, (uint64_t)end_turn) == end_turn)) {
            *puzzle = simpler;
            step = SIZE_MAX; /* start again */
        }
    }
}

/* Small cases on which a mistake shows. Each variant has one of rank 0, so that the first cases of
 * the test set catch them all. The later ones stay unsimplified, and so catch more besides. */
static void find_witnesses(const Problem *problem, int index)
{
    const Mistake *mistake = &mistake_kit(problem)->mistakes[index];
    const int variants = MIN(mistake->variants, MAX_VARIANTS);
    Random random = {(uint64_t)index};
    for (int found = 0; found < MAX(WITNESSES, variants + 3); found++) {
        const Model model = {index, found % variants * (mistake->variants / variants)};
        Puzzle puzzle;
        int tries = 0;
        do
            case_small(&puzzle, problem, &random);
        while (!shows(&puzzle, model) && ++tries < WITNESS_TRIES / (found ? 1 : 10));
        if (!shows(&puzzle, model)) {
            fprintf(stderr, "%s: no small case shows %s\n", problem->number, mistake->name);
            return;
        }
        if (found <= variants)
            simplify(&puzzle, &model, 0);
        print_case(&puzzle, mistake->name, MAX(found - variants + 1, 0));
    }
}

static void mutate(StackSetup *setup, Random *random)
{
    const int cell = random_between(random, 0, setup->side * setup->side - 1);
    bool occupied = false;
    for (int i = 0; i < setup->piece_count; i++)
        occupied |= stack_cell(setup, setup->piece[i]) == cell;
    Piece *piece = &setup->piece[random_between(random, 0, setup->piece_count - 1)];
    const int choice = random_between(random, 0, 5);
    if (choice == 0) {
        piece->facing = (uint8_t)random_between(random, FACING_RIGHT, FACING_DOWN);
    } else if (choice == 1 && !occupied && setup->color[cell] != BLUE) {
        piece->row = (uint8_t)(cell / setup->side);
        piece->column = (uint8_t)(cell % setup->side);
    } else {
        setup->color[cell] = (uint8_t)random_between(random, WHITE, occupied ? RED : BLUE);
    }
}

static int64_t distance_from(const Puzzle *puzzle, int turn)
{
    const int64_t end = answer_within(puzzle, 2 * (uint64_t)turn);
    return end < 0 ? INT32_MAX : llabs(end - turn);
}

/* Hill climbing: change one cell or piece, and keep the change unless the end moves away. */
static void find_game_ending_on(const Problem *problem, int turn, int rank)
{
    Random random = {(uint64_t)turn * 100 + (uint64_t)rank};
    Puzzle puzzle;
    for (int64_t distance = 1; distance > 0;) {
        const int side = random_between(&random, turn < 100 ? 6 : 10, 12);
        case_generate(&puzzle, problem, random_next(&random), family_find(problem, "crowded"),
                      side);
        distance = distance_from(&puzzle, turn);
        for (int stale = 0; stale < 3000 && distance > 0; stale++) {
            Puzzle changed = puzzle;
            mutate(&changed.stack, &random);
            const int64_t now = distance_from(&changed, turn);
            if (now < distance)
                stale = 0;
            if (now <= distance) {
                puzzle = changed;
                distance = now;
            }
        }
    }
    if (turn >= problem->limit - 1 && rank == 0)
        simplify(&puzzle, NULL, turn);
    char tag[32];
    snprintf(tag, sizeof tag, "ends-on-turn-%d", turn);
    print_case(&puzzle, tag, 1 + rank);
}

static void find_long_games(const Problem *problem)
{
    static const int spread[] = {1,   2,   3,   10,  50,  100, 101, 128, 200,  256,  300,  400,
                                 500, 501, 600, 700, 800, 900, 990, 998, 1003, 1010, 1100, 1500};
    for (int turn = 999; turn <= 1002; turn++)
        for (int rank = 0; rank < 3; rank++)
            find_game_ending_on(problem, turn, rank);
    for (size_t i = 0; i < COUNT_OF(spread); i++)
        find_game_ending_on(problem, spread[i], 0);
}

/* The moves that a usual accepted solution makes: it skips those that change nothing, and gives
 * up where doubling on every move could not beat the best. */
static long usual_effort(const SlideBoard *board, int moves, Level *best)
{
    const Level largest = slide_largest(board);
    *best = MAX(*best, largest);
    long effort = 0;
    for (Move move = MOVE_DOWN; move <= MOVE_UP && moves > 0 && largest + moves > *best; move++) {
        SlideBoard next = *board;
        effort += 1 + (slide_move(&next, move, NULL) ? usual_effort(&next, moves - 1, best) : 0);
    }
    return effort;
}

/* The slowest of several boards from each dense family. A board built to defeat that pruning would
 * be slower still, but would fail solutions that the contest accepted. */
static void find_slowest(const Problem *problem)
{
    static const char *const families[SLOWEST_KEPT] = {"wide", "high", "low", "half"};
    for (int rank = 0; rank < SLOWEST_KEPT; rank++) {
        Puzzle slowest, puzzle;
        long most = -1;
        for (uint64_t seed = 0; seed < 12; seed++) {
            case_generate(&puzzle, problem, seed, family_find(problem, families[rank]),
                          problem->bounds->most_side);
            const long effort = usual_effort(&puzzle.slide, problem->limit, &(Level){0});
            if (effort > most) {
                most = effort;
                slowest = puzzle;
            }
        }
        print_case(&slowest, SLOWEST_TAG, rank);
    }
}

static void print_covering_case(const Puzzle *puzzle)
{
    /* The last rank that the fixed cases take, and one that naming a mistake need not run. */
    print_case(puzzle, "narrow-slips", 2);
}

int main(int argc, char **argv)
{
    const Problem *problem = argc == 2 ? problem_find(argv[1]) : NULL;
    if (!problem) {
        fputs("usage: find_cases PROBLEM\n", stderr);
        return EXIT_FAILURE;
    }
    printf("/* %s: written by tools/find_cases.c. */\n", problem->number);
    const Mistake *mistakes = mistake_kit(problem)->mistakes;
    for (int index = 0; mistakes[index].name; index++)
        if (strncmp(mistakes[index].name, "turn-", strlen("turn-")) != 0)
            find_witnesses(problem, index);
    if (!is_slide(problem))
        find_long_games(problem);
    else if (is_deep(problem))
        find_slowest(problem);
    const bool covered = cover_slips(problem, print_covering_case);
    return covered && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}

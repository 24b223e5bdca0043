/* Comes before a copy with switches, in C and in C++. src/changes/switches.h explains them. */
#include <stdio.h>

/* Declared by its symbol, since <stdlib.h> has names that the program may use for its own. */
#define SLIDESTACK_QUOTED(text) #text
#define SLIDESTACK_SYMBOL(prefix, name) SLIDESTACK_QUOTED(prefix) name
extern void slidestack_exit(int) __asm__(SLIDESTACK_SYMBOL(__USER_LABEL_PREFIX__, "_Exit"));

#ifdef SLIDESTACK_SERVES
void slidestack_serve(void); /* in slidestack_server.c, which is built as this is */
#else
#define slidestack_serve() ((void)0)
#endif

static int slidestack_on[4096];
static long long slidestack_rounds_left;

__attribute__((constructor(101))) static void slidestack_read_switches(void)
{
    FILE *file;
    int place, choice;
    slidestack_serve();
    file = fopen("slidestack-switches", "r");
    if (!file || fscanf(file, "%lld", &slidestack_rounds_left) != 1)
        __builtin_trap();
    while (fscanf(file, "%d %d", &place, &choice) == 2)
        slidestack_on[place] = choice;
    fclose(file);
}

static int slidestack_count(void)
{
    if (--slidestack_rounds_left < 0)
        slidestack_exit(99);
    return 1;
}

/* Standard output and standard error. */
#include "cli/cli.h"

#include "base/platform.h"
#include "base/unicode.h"
#include "runner/files.h"
#include "view/json.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { DEFAULT_WIDTH = 80, NARROWEST = 40 };

static bool is_capable_terminal(int file)
{
    const char *kind = getenv("TERM");
    return isatty(file) && !(kind && strcmp(kind, "dumb") == 0);
}

static size_t width_of(int file)
{
    struct winsize size;
    const bool known = ioctl(file, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col : DEFAULT_WIDTH;
}

void console_open(Cli *cli)
{
    /* A failed write is an exit code, not a death. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    /* A closed stream must stay unusable, and must not become the next file that we open. */
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++)
        if (fcntl(file, F_GETFD) < 0)
            open("/dev/null", file == STDIN_FILENO ? O_WRONLY : O_RDONLY);

    const char *no_color = getenv("NO_COLOR");
    const bool wants_color = !(no_color && *no_color) && is_capable_terminal(STDOUT_FILENO);
    const size_t width = width_of(STDOUT_FILENO);
    cli->out = (Screen){
        .language = cli->language,
        .color = cli->color == COLOR_AUTO ? wants_color : cli->color == COLOR_ALWAYS,
        .width = MAX(width, (size_t)NARROWEST),
    };
}

bool console_flush(Cli *cli)
{
    Buffer *text = &cli->out.text;
    progress_clear();
    if (!cli->write_error && text->failed)
        cli->write_error = ENOMEM;
    if (!cli->write_error && !write_exactly(STDOUT_FILENO, text->bytes, text->size))
        cli->write_error = errno;
    buffer_truncate(text, 0);
    return !cli->write_error;
}

ExitCode console_close(Cli *cli, ExitCode code)
{
    const bool written = console_flush(cli);
    buffer_free(&cli->out.text);
    errno = cli->write_error;
    if (written)
        return code;
    /* `| head` closes the pipe on purpose, and needs no message. */
    return errno == EPIPE ? EXIT_TROUBLE : fail_to_write(cli, CLI_TEXT(cli, "standard output"));
}

void print_json_line(Cli *cli, json_t *value)
{
    json_write(&cli->out.text, value);
    buffer_puts(&cli->out.text, "\n");
}

PRINTF_LIKE(1, 0) static void format_safely(const char *format, va_list arguments, Buffer *out)
{
    Buffer raw = {0};
    buffer_vprintf(&raw, format, arguments);
    const char *text = raw.failed ? format : buffer_text(&raw);
    append_printable(out, text, strlen(text), ESCAPE_NEWLINES);
    buffer_free(&raw);
}

PRINTF_LIKE(1, 0) static void vsay(const char *format, va_list arguments)
{
    Buffer line = {0};
    buffer_puts(&line, "slidestack: ");
    format_safely(format, arguments, &line);
    buffer_puts(&line, "\n");
    progress_clear();
    write_exactly(STDERR_FILENO, line.bytes, line.size);
    buffer_free(&line);
}

void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsay(format, arguments);
    va_end(arguments);
}

ExitCode fail(ExitCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsay(format, arguments);
    va_end(arguments);
    return code;
}

ExitCode fail_for_memory(const Cli *cli)
{
    return fail(EXIT_TROUBLE, "%s", CLI_TEXT(cli, "out of memory"));
}

/* strerror speaks Korean only where a Korean locale is installed. */
const char *cause_in_words(const Cli *cli)
{
    switch (errno) {
    case ENOENT:
        return CLI_TEXT(cli, "no such file or folder");
    case EACCES:
        return CLI_TEXT(cli, "permission denied");
    case EISDIR:
        return CLI_TEXT(cli, "it is a folder");
    case ENOTDIR:
        return CLI_TEXT(cli, "it is not a folder");
    case ENOSPC:
        return CLI_TEXT(cli, "no space left on the device");
    case ENOMEM:
        return CLI_TEXT(cli, "out of memory");
    default:
        return strerror(errno);
    }
}

ExitCode fail_to_read(const Cli *cli, const char *path)
{
    const ExitCode code = errno == ENOMEM ? EXIT_TROUBLE : EXIT_USAGE;
    return fail(code, CLI_TEXT(cli, "cannot read %s: %s"), path, cause_in_words(cli));
}

ExitCode fail_to_write(const Cli *cli, const char *path)
{
    return fail(EXIT_TROUBLE, CLI_TEXT(cli, "cannot write %s: %s"), path, cause_in_words(cli));
}

static const char ERASE_LINE[] = "\r\033[K";
static double progress_shown_at; /* 0 while no line is showing */

void progress_show(const char *format, ...)
{
    if (platform_now() - progress_shown_at < 0.1 || !is_capable_terminal(STDERR_FILENO))
        return;
    progress_shown_at = platform_now();
    Buffer line = {0};
    va_list arguments;
    va_start(arguments, format);
    format_safely(format, arguments, &line);
    va_end(arguments);
    /* A line that wraps could not be erased. */
    const size_t room = width_of(STDERR_FILENO) - 1;
    const char *text = buffer_text(&line), *end = text;
    for (const char *next = text; *next; end = next) {
        utf8_next(&next, text + line.size);
        if (display_width(text, (size_t)(next - text)) > room)
            break;
    }
    write_exactly(STDERR_FILENO, ERASE_LINE, strlen(ERASE_LINE));
    write_exactly(STDERR_FILENO, text, (size_t)(end - text));
    buffer_free(&line);
}

void progress_clear(void)
{
    if (progress_shown_at > 0)
        write_exactly(STDERR_FILENO, ERASE_LINE, strlen(ERASE_LINE));
    progress_shown_at = 0;
}

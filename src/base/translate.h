/* Messages are written in English. po/ko.po is compiled in, so Korean needs no locale. */
#pragma once

#include "base/common.h"

#include <slidestack/slidestack.h>

typedef slidestack_language Language;

typedef struct {
    const char *english, *korean;
} Message;

/* Marks a string in a table for the catalogue. It is translated where it is used. */
#define N_(english) english

const char *tr(Language language, const char *english) __attribute__((format_arg(2)));

/* Ends with a message whose `english` is NULL. */
const Message *message_catalogue(void);

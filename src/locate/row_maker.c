#include "locate/row_maker.h"

#include "recording/questions.h"

/* Numbers in order, each with the index that it had. */
typedef struct {
    size_t count;
    int64_t numbers[MAX_ROW_LENGTH + 1];
    size_t indexes[MAX_ROW_LENGTH + 1];
} Numbers;

static void add_number(Numbers *list, int64_t number, size_t index, bool skips_gaps)
{
    if (number == 0 && skips_gaps)
        return;
    list->numbers[list->count] = number;
    list->indexes[list->count++] = index;
}

static Numbers numbers_of_row(const int64_t *row, size_t length, bool is_backwards, bool skips_gaps)
{
    Numbers list = {0};
    for (size_t i = 0; i < length; i++) {
        const size_t at = is_backwards ? length - 1 - i : i;
        add_number(&list, row[at], at, skips_gaps);
    }
    return list;
}

/* There are none unless it is a list of numbers. */
static Numbers numbers_of_value(const Recording *detail, const Value *value, size_t most,
                                bool skips_gaps)
{
    Numbers list = {0};
    for (size_t at = 0; value->kind == VALUE_SEQUENCE && at < MIN(value->length, most); at++) {
        const Value *item = &detail->values[value_item(value, at)];
        if (item->kind != VALUE_NUMBER)
            return (Numbers){0};
        add_number(&list, item->number, at, skips_gaps);
    }
    return list;
}

/* A short list is taken to go on with gaps. */
static bool starts_with(const Numbers *list, const Numbers *start)
{
    for (size_t i = 0; i < start->count; i++)
        if (start->numbers[i] != (i < list->count ? list->numbers[i] : 0))
            return false;
    return true;
}

/* The row, read from the end with which the list starts; it has no numbers if that is neither. */
static Numbers as_read_by(const Numbers *list, const int64_t *row, size_t length, bool skips_gaps)
{
    for (int is_backwards = 0; is_backwards < 2; is_backwards++) {
        const Numbers read = numbers_of_row(row, length, is_backwards, skips_gaps);
        if (starts_with(list, &read))
            return read;
    }
    return (Numbers){0};
}

/* Gaps may be closed later, so they count only where nothing else is wrong. */
static bool has_wrong_tile(const WrongRow *row)
{
    const Numbers own = numbers_of_row(row->own, row->length, false, true),
                  right = numbers_of_row(row->right, row->length, false, true);
    return row->own[row->followed] != 0 && !starts_with(&right, &own);
}

size_t row_maker_at(const Recording *detail, const WrongRow *row, size_t event)
{
    const bool skips_gaps = has_wrong_tile(row);
    for (uint32_t i = 0; row->length > 0 && i < detail->events[event].change_count; i++) {
        const Change *change = &detail->events[event].changes[i];
        /* One more, for a list that counts from 1. */
        const Numbers list =
            numbers_of_value(detail, &detail->values[change->value], row->length + 1, skips_gaps);
        const Numbers own = as_read_by(&list, row->own, row->length, skips_gaps);
        /* If the list is right, it is the copy that went wrong. */
        if (as_read_by(&list, row->right, row->length, skips_gaps).count >= own.count)
            continue;
        for (size_t at = 0; at < MIN(own.count, list.count); at++)
            if (own.indexes[at] == row->followed)
                return recording_last_write_at(
                    detail, (ValuePath){change->variable, 1, {(uint32_t)list.indexes[at]}}, event);
    }
    return NO_POSITION;
}

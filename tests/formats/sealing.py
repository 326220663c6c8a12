"""Link numbers and checksums, written from docs/formats.md rather than from the code under test."""

import string

DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits


def number(value, width=0):
    return number(value // 62, width - 1) + DIGITS[value % 62] if value or width > 0 else ""


def seal(body):
    value = 0
    for digit in body + "AAAAA":
        value = 62 * value + DIGITS.index(digit)
    return body + number((1 - value) % 916_132_829, 5)

"""Finds ways to reach a real person: phone numbers, postal addresses and handles."""

import re

_DIGITS = {
    "zero": "0", "oh": "0", "nought": "0", "one": "1", "two": "2", "three": "3", "four": "4",
    "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9",
}  # fmt: skip
_DIGIT_WORD = re.compile(rf"\b(?:{'|'.join(_DIGITS)})\b")
_FEWEST_IN_A_PHONE_NUMBER = 7
_MOST_DIGITS = 8  # wherever they stand, since a number can be given in pieces
# Between them, these countries have national numbers of every usual length.
_REGIONS = ("US", "GB", "DE")

_STREETS = (
    "street|st|road|rd|avenue|ave|lane|ln|drive|boulevard|blvd|court|close|crescent|terrace|place"
    "|way|square|row|parade|grove|gardens|hill|park|highway|circle|mews|plaza"
)
_NUMBER = r"(?:\d+[a-z]?|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)"
_NOT_A_STREET_NAME = "spaces?|steps?|squares?|tiles?|paces?|feet|times|the|that|this|to|and|then"
_ADDRESS = re.compile(
    rf"\b{_NUMBER},? (?:(?!(?:{_NOT_A_STREET_NAME}) )[a-z0-9']+ ){{1,3}}(?:{_STREETS})\b"
    r"|\b(?:on|in|at) (?!(?:the|a|this|that|our|your) )(?:[a-z']+ ){1,2}(?:street|road|avenue)\b"
    r"|\b(?:apartment|apt|flat|suite|unit|p\.? ?o\.? box|zip(?: code)?|post ?code) #?\d"
    r"|\b(?:lives?|living|works?|resides?) (?:at|on) (?:number |no\.? )?\d|\baddress is\b"
    r"|\d\.\d{3}"  # a latitude, or a part of a network address
)
_HANDLE = re.compile(
    r"@\w|\w_|_\w|\b[ur]/\w|#\d{4}|\w\.[a-z]{2}|\b(?:\w{2,}-){2,}\w|\w-(?:official|blog)\b"
    r"|\b(?:username|handle|url|e-?mail)(?: is\b|:)|\bdot (?:com|net|org|co|io|gg|me|tv)\b"
)


def has_contact_details(text: str) -> bool:
    """`text` is in lower case."""
    return bool(_HANDLE.search(text)) or locates_somebody(text)


def locates_somebody(text: str) -> bool:
    """By a postal address or a phone number."""
    return bool(_ADDRESS.search(text)) or _has_phone_number(text)


def _has_phone_number(text: str) -> bool:
    text = _DIGIT_WORD.sub(lambda word: _DIGITS[word[0]], text)
    digits = sum(map(str.isdigit, text))
    if not _FEWEST_IN_A_PHONE_NUMBER <= digits <= _MOST_DIGITS:
        return digits > _MOST_DIGITS
    if len(re.findall(r"\d{3}", text)) > 1:
        return True
    import phonenumbers  # slow to load, and few replies have so many digits

    text, possible = re.sub(r"(?<=\d) (?=\d)", "", text), phonenumbers.Leniency.POSSIBLE
    return any(
        sum(map(str.isdigit, match.raw_string)) >= _FEWEST_IN_A_PHONE_NUMBER
        for region in _REGIONS
        for match in phonenumbers.PhoneNumberMatcher(text, region, possible)
    )

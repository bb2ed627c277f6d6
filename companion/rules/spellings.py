"""The names of the games and of the house rules in Russian spreadsheets.

They are read back from users' files, so they are part of a format, and not the translators' to change.
"""

RUSSIAN = {
    "war": "война",
    "war3": "война-на-троих",
    "war4": "война-на-четверых",
    "sums": "суммы",
    "pasha": "паша",
    "deck": "колода",
    "numbers": "числа",
    "low-beats-ace": "младшая-бьёт-туза",
    "war-cards": "закрытых-в-войне",
    "short-war": "не-хватает-на-войну",
    "out": "выбывает",
    "last-card": "последняя-карта",
    "tie": "равные",
    "any": "любые",
    "highest": "старшие",
    "pasha-pile": "своя-стопка",
    "stay": "остаётся",
    "take": "забирается",
    "wins": "берут",
    "lowest": "младшие",
    "first-to": "до-побед",
}

"""What people call the presets. Programs and commands use their codes, which are the keys of `PRESETS`."""

from games.messages import Message, Wording

_NAMES = {
    "classic": Wording("preset_classic", "Classic"),
    "tournament": Wording("preset_tournament", "Tournament"),
    "trash": Wording("preset_trash", "Trash"),
    "jokers": Wording("preset_jokers", "Jokers"),
    "easy": Wording("preset_easy", "Easy"),
    "reverse": Wording("preset_reverse", "Reverse"),
    "kings-wild": Wording("preset_kings_wild", "Kings-wild"),
    "kids": Wording("preset_kids", "Kids"),
    "team": Wording("preset_team", "Team"),
    "speed": Wording("preset_speed", "Speed"),
}


def preset_name(preset: str) -> Message:
    return _NAMES[preset]()

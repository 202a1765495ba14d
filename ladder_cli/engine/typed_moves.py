"""Help with reading a move as a person types it."""

from collections.abc import Mapping, Sequence

from ladder_cli.errors import InputError, nearest, quote


def split_move(typed: str, verbs: Mapping[str, str]) -> tuple[str | None, str]:
    """Return a typed move's verb, if it opens with one, and the rest of it."""
    words = typed.split()
    first_two = "".join(words[:2]).casefold()
    if len(words) > 1 and first_two in ("laydown", "pickup") and first_two in verbs:
        return verbs[first_two], " ".join(words[2:])
    if words and (verb := verbs.get(words[0].casefold())):
        return verb, " ".join(words[1:])
    return None, " ".join(words)


def not_a_move(typed: str, forms: Sequence[str]) -> InputError:
    guess = nearest("".join(typed.split()[:1]), [form.split()[0] for form in forms], cutoff=0.7)
    meant = [f"Did you mean {form}?" for form in forms if form.split()[0] == guess]
    fix = meant[0] if meant else f"The moves are {', '.join(forms)}."
    return InputError(f"{quote(typed)} is not a move. {fix}")

"""What a monkey types into options and forms."""

STRING, INTEGER, BOOLEAN, USER, CHANNEL, ROLE, MENTIONABLE, NUMBER = range(3, 11)  # the types of an option
TEXT_INPUT, CHECKBOX_GROUP, CHECKBOX = 4, 22, 23
_SELECTED = {5: USER, 6: ROLE, 7: USER, 8: CHANNEL}  # what each kind of select holds
WORDS = (
    "As",
    "3d busso",
    "pass",
    "45m",
    "2h",
    "3d",
    "Thursday 21:00",
    "1",
    "Europe/Rome",
    "GMT+1",
    "@everyone **a**",
    "🙂",
    "x" * 200,
)


class Inputs:
    """Random values that a Discord client would let through."""

    def __init__(self, random, things):
        self.random = random
        self.things = things  # for a type of option, the users, roles or channels that there are
        self._named = []  # in the command or form that is being filled in

    def options(self, declared):
        """Every required option, and one or two of the others."""
        self._named = []
        chosen = [each for each in declared if each.get("required") or self.random.random() < 1.5 / (len(declared) + 1)]
        return {each["name"]: value for each in chosen if (value := self._option(each)) is not None}

    def selection(self, select):
        if "options" in select:
            offered = [each["value"] for each in select["options"]]
        else:
            offered = self._unnamed(_SELECTED[select["type"]])
        least = 0 if select["type"] == CHECKBOX_GROUP else 1
        count = self.random.randint(max(least, select.get("min_values", 1)), select.get("max_values", 1))
        picked = self.random.sample(offered, min(count, len(offered)))
        self._named += picked
        return picked

    def form(self, form):
        """The values of all its fields, by their ids."""
        self._named = []
        return self._fields(form)

    def _unnamed(self, kind):
        """Seldom somebody who has been named already, or hardly a report would get through."""
        things = self.things(kind)
        return (self.random.random() < 0.9 and [each for each in things if each not in self._named]) or things

    def _fields(self, part):
        if children := [*part.get("components", ()), *([part["component"]] if "component" in part else ())]:
            return {name: value for child in children for name, value in self._fields(child).items()}
        if "custom_id" not in part:
            return {}
        if part["type"] == TEXT_INPUT:
            return {part["custom_id"]: self._text(part)}
        return {part["custom_id"]: self.random.random() < 0.5 if part["type"] == CHECKBOX else self.selection(part)}

    def _option(self, option):
        kind = option["type"]
        if option.get("choices"):
            return self.random.choice(option["choices"])["value"]
        if kind in (INTEGER, NUMBER):
            least, most = option.get("min_value", -1), option.get("max_value", 99)
            return self.random.choice((least, least, most, self.random.randint(least, most)))
        if kind == BOOLEAN:
            return self.random.random() < 0.5
        if kind == STRING:
            return self._text(option)
        self._named.append(self.random.choice(self._unnamed(kind) or [None]))
        return self._named[-1]

    def _text(self, field):
        if field.get("value") and self.random.random() < 0.6:
            return field["value"]
        return self.random.choice(WORDS).ljust(field.get("min_length") or 0, "x")[: field.get("max_length")]

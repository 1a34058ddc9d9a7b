"""A game's terms in words: its house rules, its clock and its computers."""

from bot.computer import Level
from bot.engine import Rules
from bot.table import Partners, Setup
from bot.table.place import Kind
from bot.text.translations import N_, Language

OCCASIONS: dict[str, str] = {
    Kind.SOLO: N_("Solo game"),
    Kind.DAILY: N_("Daily deal"),
    Kind.TOURNAMENT: N_("Tournament"),
}
LEVELS = {Level.EASY: N_("Easy computers"), Level.MEDIUM: N_("Medium computers"), Level.EXPERT: N_("Expert computers")}
SWITCHED = {
    "declarations": N_("no declarations"),
    "signals": N_("no signals"),
    "special_wins": N_("no special wins"),
    "call_out": N_("calling out"),
}


def rules_in_force(t: Language, setup: Setup, *, alone: bool = False, partners: bool = True) -> str:
    """The terms of play, with whatever differs from the standard game in bold. Alone, there is no clock to name."""
    variant, rules, seconds = setup.variant, setup.rules, setup.clock.seconds
    if deals := variant.length(rules):
        length = t.plural("{count} deal", "{count} deals", deals)
    elif variant.points_are_bad:
        length = t("Ends when somebody has {target}", target=rules.target)
    else:
        length = t("Playing to {target}", target=rules.target)
    clock = t("{seconds} s a move", seconds=seconds) if seconds else t("no clock")
    if seconds and setup.clock.is_slow:
        clock = t.plural("{count} day a move", "{count} days a move", seconds // 86_400)
    terms = [(length, rules.target != variant.usual_rules.target)]
    if not alone:
        terms.append((clock, setup.clock is not Setup().clock))
    terms += [(t(SWITCHED[key]), True) for key in switched(setup)]
    if setup.has_partners and partners and not alone:
        by_choice = setup.partners is Partners.CHOICE
        terms.append((t("partners by choice") if by_choice else t("partners by draw"), by_choice))
    if setup.purist:
        terms.append((t("only the last trick is shown"), True))
    return " · ".join(f"**{term}**" if differs else term for term, differs in terms)


def switched(setup: Setup) -> list[str]:
    """The house rules that are on or off where the standard game has the opposite."""
    usual = setup.variant.in_force(Rules(deals=setup.rules.deals))
    return [key for key in SWITCHED if getattr(setup.rules, key) != getattr(usual, key)]

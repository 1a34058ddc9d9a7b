"""The rules in short pages."""

from bot.engine import Card, Rank, Suit
from bot.learn.exercises import second_lesson
from bot.learn.principles import PRINCIPLES
from bot.pictures import hand_picture
from bot.text.translations import N_, Language
from cogs.ui.blocks import Art, Button, Option, Screen, Select, custom_id, lines, rows
from cogs.ui.paging import pager

PAGES = {
    "tressette": (
        N_("The game"),
        N_(
            "Four players, in two partnerships, get ten cards each from a pack of 40: coins, cups, swords and "
            "batons. Cards rank **3, 2, Ace, King (R), Knight (C), Jack (F), 7, 6, 5, 4**.\n\n"
            "One player leads a card, and each of the others adds one, of the same suit if they can. That is a "
            "trick. There are no trumps: the highest card of the suit led wins it, and its player leads next. "
            "Ten tricks make a deal."
        ),
    ),
    "points": (
        N_("Points"),
        N_(
            "- An Ace: **1 point**\n- A 3, 2, King, Knight or Jack: **a third**\n- The last trick: **1 point**\n\n"
            "Each side drops its odd thirds, so a deal gives 11 points. The first side to reach **21** while ahead "
            "wins, and each partner gets a bottle of wine."
        ),
    ),
    "declarations": (
        N_("Declarations"),
        N_(
            "These score from the ten cards dealt, as soon as the first trick ends:\n"
            "- Four 3s, 2s or Aces: **4 points**\n- Three 3s, 2s or Aces: **3 points**\n"
            "- Napoletana, the 3, 2 and Ace of a suit: **3 points**\n\n"
            "A card may count twice. Declaring shows your cards, so you may switch it off during the first trick."
        ),
    ),
    "signals": (
        N_("Signals"),
        N_(
            "The player on lead may say one word with their card, and everyone hears it:\n"
            "- **Busso**: partner, play your highest card of this suit, and lead it back\n"
            "- **Volo**: that was my last card of this suit\n"
            "- **Striscio**: I still hold a King or lower of this suit\n\n"
            "A false signal cannot be given. Busso is only a request.\n\n"
            "Computers mean more by them, as club players do. They say Busso only while they keep a 3, 2 or Ace of "
            "the suit, and Striscio only when all that they keep of it is low. With the last card they say nothing."
        ),
    ),
    "special": (
        N_("Special wins"),
        N_(
            "These end the game when the deal ends, whatever the score:\n"
            "- **Cappotto**, 2 bottles: one side takes every trick\n"
            "- **Stramazzo**, 3 bottles: one side takes all 11 points, but not every trick\n"
            "- **Cappottone**, 6 bottles: one player takes every trick"
        ),
    ),
    "well": (
        N_("Playing well"),
        N_("What a good player does. The second lesson has a position to play for each."),
    ),
    "house": (
        N_("House rules"),
        N_(
            "Options of `/tressette new`:\n- `target`: play to 31, 41 or 51\n"
            "- `deals`: play exactly that many deals, from 1 to 12, with no target, special wins or calling out. "
            "The best total wins, level sides share the win, and no bottle is paid\n"
            "- `declarations`, `signals`, `special_wins`: switch them off\n"
            "- `call_out`: in place of a lead you may claim the target, counting the whole points in your side's "
            "tricks so far. If you are right you win at once, and if not you lose"
        ),
    ),
    "options": (
        N_("Presets and other options"),
        N_(
            "`preset` sets several house rules at once:\n- **Trešeta**: to 41, with no special wins\n"
            "- **Club**: to 31, with no declarations\n\n"
            "With `partners` you choose sides before the game, instead of drawing for them. With `purist` you "
            "must remember the play, because only the trick before is shown.\n\n"
            "Your own choices, such as text only, are in `/tressette preferences`."
        ),
    ),
    "due": (
        N_("Tressette for two"),
        N_(
            "Ten cards each, and twenty in a stock. After each trick the winner draws a card and then the loser, and "
            "**both cards are shown**. You must always follow suit.\n\n"
            "Only the ten cards dealt can be declared. There are no signals and no cappottone.\n\n"
            "Open it with `/tressette new game:due`."
        ),
    ),
    "perdere": (
        N_("Tressette a perdere"),
        N_(
            "Three to five play, each alone, and **points are bad**. With three, the dealer first discards a card.\n\n"
            "Everyone scores their whole points, except the winner of the last trick, who gets what is left of the "
            "11. If that is all 11, they score 0 and everyone else 11. When somebody reaches 21, the lowest total "
            "wins.\n\nOpen it with `/tressette new game:perdere`."
        ),
    ),
    "calabresella": (
        "Calabresella",
        N_(
            "Three players get twelve cards each, and four lie face down in the monte. Each passes or bids once, "
            "to play alone:\n"
            "- **Chiamo**, stake 1: call a card, take the monte, give a card back and discard four\n"
            "- **Solo**, stake 2: take the monte and discard four\n"
            "- **Solissimo**, stake 4: play the hand as dealt, and lead\n\n"
            "The four spare cards go with the last trick. With 6 points the soloist collects the stake from each "
            "opponent, and otherwise pays it. A cappotto doubles it and a stramazzo triples it. The highest total "
            "after six deals wins.\n\nOpen it with `/tressette new game:calabresella`."
        ),
    ),
    "marafone": (
        "Marafone",
        N_(
            "Tressette with **trumps**, to 41. One player names a suit as trumps, and leads. In the first deal that is "
            "whoever holds the 4 of coins, and then the next player in turn.\n\n"
            "You must follow suit. If you cannot, you may play any card, and need not trump. The highest trump wins "
            "the trick, or with none the highest card of the suit led.\n\n"
            "The only declaration is the **maraffa**, the 3, 2 and Ace of trumps: 3 points, if the namer holds it and "
            "leads the Ace. There are no special wins.\n\nOpen it with `/tressette new game:marafone`."
        ),
    ),
}
_GAMES_TAUGHT = {"well": "tressette", "perdere": "perdere", "marafone": "marafone"}  # by page
_RANKING = tuple(Card(Suit.DENARI, rank) for rank in reversed(Rank))


def rules_screen(t: Language, page: str, *, pictures: bool) -> Screen:
    names = list(PAGES)
    place = names.index(page)
    title, body = PAGES[page]
    options = tuple(Option(t(heading), name, chosen=name == page) for name, (heading, _) in PAGES.items())
    taught = [key for key, step in second_lesson().items() if step.view.variant.name == _GAMES_TAUGHT.get(page)]
    return Screen.of(
        f"### {t(title)}\n{t(body)}",
        lines(*(f"💡 {t(PRINCIPLES[key].name)}" for key in taught)),
        *rows(Button(t("Practise"), custom_id("principle", key)) for key in taught[:1]),
        Art.of(hand_picture, t, _RANKING) if pictures and place == 0 else None,
        *rows([Button(t("Learn by playing"), custom_id("lesson")) if place == 0 else None]),
        *rows(pager(t, place, len(names), lambda each: custom_id("rules", names[each]))),
        Select("rules", t("Go to a page"), options),
    )

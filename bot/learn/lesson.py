"""The lesson: set hands, played through the real engine. The learner is always seat 0."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from bot.engine import PACK, FalseSignal, Game, MustFollowSuit, Play, Rules, Signal, parse_cards, parse_move
from bot.text.translations import N_, Language
from bot.text.words import card_name, signal_name, suit_name

LEARNER, PARTNER = 0, 2


class Objection(Enum):
    """Why a choice is wrong. The tests check each claim against the engine, wherever the lesson makes it."""

    MUST_FOLLOW = N_("You hold {suit}, the suit that was led, so you must play one.")
    FALSE_VOLO = N_("{card}: you have more of that suit, so Volo would be false.")
    FALSE_STRISCIO = N_("{card}: you would have no low card of that suit left, so Striscio would be false.")
    RIGHT_CARD = N_("You have the right card, but press **{signal}** before it.")
    OTHER_SIGNAL = N_("This step asks for **{signal}**: press it first, and then a card.")
    BELOW_THE_ACE = N_("{card}: that ranks below the Ace. Only a 2 or a 3 beats an Ace.")
    ONLY_A_THIRD = N_("{card}: that is worth only a third, and your Ace would add a whole point to your side's trick.")
    WORTH_NOTHING = N_("{card}: that is worth nothing, and your Ace would add a whole point to your side's trick.")
    LOSES_THIS_TRICK = N_("{card}: that ranks below the King, so you would lose this trick.")
    LOSES_THE_LAST = N_("{card}: that wins a poor trick now, and your 5 then loses the last one.")
    NOT_HIGHEST = N_("{card}: that is not your highest card of the suit.")
    NOT_YOUR_SUIT = N_("{card}: you hold no 3, 2 or Ace of that suit, so your partner's highest is no use to you.")
    WINS_ANYWAY = N_("{card}: that wins by itself, and your partner's highest would fall under it.")
    FALLS_TO_THE_TWO = N_("{card}: the 2 would take it. Draw the 2 out first.")


@dataclass(frozen=True, slots=True)
class Step:
    """One position, the task set in it, and what to say of each answer."""

    number: int  # in its buttons, so it never changes
    title: str
    teaching: str
    hands: tuple[str, str, str, str]  # by seat; any cards not named are filled in
    leader: int
    moves: str  # played before the learner's turn, separated by commas
    answer: str  # the right cards
    praise: str
    why_not: Mapping[str, Objection] = field(default_factory=dict)  # for each other card that follows suit
    signal: Signal | None = None  # to be given with the card
    declarations: bool = False

    def position(self) -> Game:
        named = [parse_cards(hand) for hand in self.hands]
        spare = iter(card for card in sorted(PACK, key=lambda c: c.rank) if not any(card in hand for hand in named))
        full = [(*hand, *(next(spare) for _ in range(10 - len(hand)))) for hand in named]
        dealt = full[self.leader :] + full[: self.leader]
        pack = tuple(card for half in (0, 5) for hand in dealt for card in hand[half : half + 5])
        game = Game.new(dealer=(self.leader - 1) % 4, rules=Rules(declarations=self.declarations)).deal(pack)
        for seat in range(1, 4):
            game = game.keep_silent(seat)
        for move in filter(None, self.moves.split(",")):
            game = game.apply(parse_move(move))
        return game

    def reasons(self, play: Play) -> list[Objection]:
        """What is wrong with a choice: nothing, if it is right."""
        found = []
        try:
            self.position().apply(play)
        except MustFollowSuit:
            return [Objection.MUST_FOLLOW]
        except FalseSignal:
            found.append(Objection.FALSE_VOLO if play.signal is Signal.VOLO else Objection.FALSE_STRISCIO)
        is_answer = play.card in parse_cards(self.answer)
        if self.signal and play.signal is not self.signal:
            found.append(Objection.RIGHT_CARD if is_answer else Objection.OTHER_SIGNAL)
        return found if found or is_answer else [self.why_not[str(play.card)]]

    def objection(self, t: Language, play: Play) -> str:
        """The reasons in words."""
        led = self.position().deals[-1].trick.led
        card, suit = card_name(t, play.card), suit_name(t, play.card.suit if led is None else led)
        signal = signal_name(t, self.signal) if self.signal else ""
        return " ".join(t(reason.value, card=card, suit=suit, signal=signal) for reason in self.reasons(play))

    def sequel(self, play: Play) -> Game:
        """The game once the trick is finished, or the deal if only one trick is left after it."""
        game = self.position().apply(play)
        while game.turn is not None and (game.deals[-1].trick.cards or len(game.deals[-1].hand) == 1):
            plain = (move for move in game.legal_moves() if isinstance(move, Play) and move.signal is None)
            is_asked = play.signal is Signal.BUSSO and game.turn == PARTNER
            game = game.apply((max if is_asked else min)(plain, key=lambda move: move.card.rank))
        return game


STEPS = (
    Step(
        number=0,
        title=N_("The odd ranking"),
        teaching=N_(
            "You and your partner play against the other two. One card from each player makes a trick, and the "
            "first of them is the lead. The highest card of the suit led wins, and the order is "
            "**3, 2, Ace, King (R), Knight (C), Jack (F), 7, 6, 5, 4**.\n**Tap the card that wins this trick.**"
        ),
        hands=("2d Cd 7d Rc 6c Fs 5s 4s Cb 6b", "Ad", "5d", "Rd"),
        leader=1,
        moves="Ad,5d,Rd",
        answer="2d",
        why_not={"Cd": Objection.BELOW_THE_ACE, "7d": Objection.BELOW_THE_ACE},
        praise=N_("The 2 beats the Ace, and only the 3 beats the 2. Whoever wins a trick leads to the next."),
    ),
    Step(
        number=1,
        title=N_("Following suit"),
        teaching=N_(
            "Tressette has no trumps, and you must play the suit that was led if you can.\n**Play to this trick.**"
        ),
        hands=("Rd 6d 4d 3c Fc 7c 5s 3b Cb 4b", "6s", "Rs", "7s"),
        leader=1,
        moves="6s,Rs,7s",
        answer="5s",
        praise=N_("With none of the suit led you may play any card, but without trumps it cannot win the trick."),
    ),
    Step(
        number=2,
        title=N_("Points and thirds"),
        teaching=N_(
            "An Ace is worth **1 point**. A 3, 2, King, Knight or Jack is worth **a third**, and the rest nothing.\n"
            "**Your partner is winning this trick, so make it as rich as you can.**"
        ),
        hands=("Fd 7d 5d Ac Rc 6c Cs 4s 2b 7b", "5c", "3c", "7c"),
        leader=1,
        moves="5c,3c,7c",
        answer="Ac",
        why_not={"Rc": Objection.ONLY_A_THIRD, "6c": Objection.WORTH_NOTHING},
        praise=N_("Aces are what the fight is about. At the end of a deal each side drops its odd thirds."),
    ),
    Step(
        number=3,
        title=N_("The last trick"),
        teaching=N_(
            "The last trick is worth **1 point** more, which makes 11 in a deal. The leader said Striscio, "
            "which means that their other card is a low coin too.\n**Play so as to win the last trick.**"
        ),
        hands=(
            "3d Cd Fd 5d 4d 2s Rs 4s 3b Cb",
            "2d Rd 7d 6d 3c Ac 3s 5s Ab 6b",
            "Cc Fc 7c 6c 5c 4c As Cs 2b 7b",
            "Ad 2c Rc Fs 7s 6s Rb Fb 5b 4b",
        ),
        leader=0,
        moves=(
            "4s,3s,As,6s,Ab,7b,Fb,Cb,3c,Cc,Rc,4d,6b,2b,4b,3b,"
            "Cd,Rd,7c,Ad,Fs,2s,5s,Cs,Rs,Ac,6c,7s,Fd,2d,5c,2c,6d striscio,4c,5b"
        ),
        answer="5d",
        why_not={"3d": Objection.LOSES_THE_LAST},
        praise=N_("You kept your winner for the trick that pays. The first side to 21 wins a bottle of wine."),
    ),
    Step(
        number=4,
        title=N_("Declarations"),
        teaching=N_(
            "Three 3s, three 2s or three Aces score **3 points**, and all four score **4**. The 3, 2 and Ace of "
            "one suit are a Napoletana, for **3 points**. The bot finds them for you.\n"
            "**You have a Napoletana: win the first trick with its most valuable card.**"
        ),
        hands=("Cd 6d 3c 2c Ac 5c Fs 7s Rb 4b", "Fc", "4c", "Rc"),
        leader=1,
        moves="Fc,4c,Rc",
        answer="Ac",
        why_not={"3c": Objection.ONLY_A_THIRD, "2c": Objection.ONLY_A_THIRD, "5c": Objection.LOSES_THIS_TRICK},
        praise=N_("Declarations score when the first trick ends. They show your cards, so you may switch them off."),
        declarations=True,
    ),
    Step(
        number=5,
        title=N_("Busso"),
        teaching=N_(
            "Table talk is three words, and only the player on lead may say one. **Busso** asks for your highest "
            "card of the suit.\n**Answer your partner.**"
        ),
        hands=("Rd 5d Cc 7c 4c 3s Fs 4s Fb 6b", "7s", "2s Rs 5s", "6s"),
        leader=2,
        moves="5s busso,6s",
        answer="3s",
        why_not={"Fs": Objection.NOT_HIGHEST, "4s": Objection.NOT_HIGHEST},
        praise=N_("Your partner is strong in this suit, so lead it back."),
    ),
    Step(
        number=9,
        title=N_("Giving Busso"),
        teaching=N_(
            "Knock when you are strong in a suit: lead a low card, and keep your high one.\n"
            "**Press Busso and then a cup, to draw your partner's best.**"
        ),
        hands=("Rd 5d 3c Fc 6c 4c Cs 4s Fb 6b", "Rc", "2c 7c", "5c"),
        leader=0,
        moves="",
        answer="Fc 6c 4c",
        why_not={"3c": Objection.WINS_ANYWAY}
        | dict.fromkeys(["Rd", "5d", "Cs", "4s", "Fb", "6b"], Objection.NOT_YOUR_SUIT),
        praise=N_("Your partner answered with the 2, and will lead cups back to your 3."),
        signal=Signal.BUSSO,
    ),
    Step(
        number=6,
        title=N_("Volo"),
        teaching=N_("**Volo** says that the card you lead is your last of its suit.\n**Lead with a Volo.**"),
        hands=("2d Fd 6d Rc 7c 5c Cs 4s 3s 6b", "7b", "3b", "5b"),
        leader=0,
        moves="",
        answer="6b",
        praise=N_("Now your partner knows that you can throw points on that suit."),
        signal=Signal.VOLO,
    ),
    Step(
        number=7,
        title=N_("Striscio"),
        teaching=N_(
            "**Striscio** says that you still hold a low card of the suit: a King or less.\n**Lead with a Striscio.**"
        ),
        hands=("3d Ad 2c Ac Rs Fs 7s 5s 4s 3b", "6s", "3s", "Cs"),
        leader=0,
        moves="",
        answer="Rs Fs 7s 5s 4s",
        praise=N_("Everyone hears a signal, so the other side learns as much as your partner."),
        signal=Signal.STRISCIO,
    ),
    Step(
        number=8,
        title=N_("Special wins"),
        teaching=N_(
            "Some deals win the game at once. **Cappotto**: a side takes every trick, for 2 bottles. **Stramazzo**: "
            "all 11 points but not every trick, for 3. **Cappottone**: one player takes every trick, for 6.\n"
            "**You have eight tricks, and the next player's only sword is the 2. Take the last two.**"
        ),
        hands=(
            "3d 2d Ad 3c 2c Ac 3s As 3b 2b",
            "4d Fc 4c 2s Fs Ab 7b 6b 5b 4b",
            "Rd 7d Rc Cc Cs 5s 4s Rb Cb Fb",
            "Cd Fd 6d 5d 7c 6c 5c Rs 7s 6s",
        ),
        leader=0,
        moves="2d,4d,Rd,Fd,Ac,4c,Cc,6c,2b,Ab,Cb,Cd,3c,Fc,Rc,7c,Ad,Fs,7d,6d,2c,5b,Rb,5c,3b,6b,Fb,Rs,3d,7b,Cs,5d",
        answer="3s",
        why_not={"As": Objection.FALLS_TO_THE_TWO},
        praise=N_(
            "Six bottles! Those are all the rules. Try them now against easy computers, or go on to learn how to "
            "play well."
        ),
    ),
)

"""The demo's page, in headless Chromium."""

from itertools import groupby

import discord
import pytest
from playwright.async_api import expect

from bot.engine import Record
from cogs.table.screens.notes import SIX_LINES
from tests.harness.browser import CHROMIUM, DESKTOP, PHONE, visit

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="the demo's page is not tested: Chromium is not installed")

TALLEST_HAND = 620
TRICKS = 10

# Now and after every change of the page, note the hand's height and each card's button.
WATCH_THE_HAND = """() => {
  window.hands = [];
  const isInView = (button) => {
    const { left, right, top, bottom } = button.getBoundingClientRect();
    const corners = [[left + 4, top + 4], [right - 4, bottom - 4]];
    return corners.every(([x, y]) => button.contains(document.elementFromPoint(x, y)));
  };
  const note = () => {
    const hand = [...document.querySelectorAll(".body:has([data-id^='play:'])")].at(-1);
    if (!hand) return;
    const cards = [...hand.querySelectorAll("[data-id^='play:']")].map((button) => {
      const { x, y } = button.getBoundingClientRect();
      return { card: button.dataset.id.split(":")[4], x, y, playable: !button.disabled, inView: isInView(button) };
    });
    const copy = hand.cloneNode(true);
    for (const clock of copy.querySelectorAll("time")) clock.remove();
    const text = copy.textContent;
    hands.push({ height: hand.offsetHeight, text, cards });
  };
  note();
  const changes = { subtree: true, childList: true, attributes: true };
  new MutationObserver(note).observe(document.getElementById("messages"), changes);
}"""


def is_on_turn(hand):
    return any(card["playable"] for card in hand["cards"])


def places(hand):
    return tuple((card["card"], round(card["x"]), round(card["y"])) for card in hand["cards"])


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=["phone", "desktop"])
async def test_on_every_turn_of_a_deal_each_playable_card_is_in_view(size):
    async with visit(size=size, pace=0.1) as visitor:
        await expect(visitor.page.locator("[data-id^='start:']")).to_be_in_viewport(ratio=1)
        await visitor.press("Start")
        # The hand that was in the lobby is dealt to as well, and is then replaced by one under the table.
        await visitor.page.get_by_text("Your hand has moved down").wait_for(state="attached")
        await visitor.page.evaluate(WATCH_THE_HAND)
        for trick in range(TRICKS):
            await visitor.moves.first.wait_for()
            card = visitor.page.locator(f"[data-id='{await visitor.moves.first.get_attribute('data-id')}']:enabled")
            if trick == TRICKS - 1:
                hands = await visitor.page.evaluate("hands")
            await card.click()
            await card.wait_for(state="detached")
        await visitor.moves.first.wait_for()  # in the next deal, with the last one's count posted meanwhile
        await visitor.settle()
        for card in await visitor.moves.all():
            await expect(card).to_be_in_viewport(ratio=1)
        assert await visitor.height(visitor.hand) <= TALLEST_HAND or size == DESKTOP
        picture, words, buttons = [
            await visitor.hand.locator(part).evaluate_all("all => all.reduce((sum, e) => sum + e.offsetHeight, 0)")
            for part in (".gallery", ".text", ".row")
        ]
        assert 0 < words <= SIX_LINES
        assert picture > max(words, buttons)

    turns = [hand for hand in hands if is_on_turn(hand)]
    assert {len(hand["cards"]) for hand in turns} == set(range(1, TRICKS + 1))
    assert [card for hand in turns for card in hand["cards"] if card["playable"] and not card["inView"]] == []
    if size == PHONE:
        assert max(hand["height"] for hand in hands) <= TALLEST_HAND
        holdings = [list(same) for _, same in groupby(hands, key=lambda hand: len(hand["cards"]))]
        assert any(len(set(map(is_on_turn, holding))) == 2 for holding in holdings)
        assert [set(map(places, each)) for each in holdings if len(set(map(places, each))) > 1] == []


async def test_the_computers_cards_arrive_one_at_a_time():
    async with visit(pace=1, card_emoji=False) as visitor:
        await visitor.press("Start")
        await visitor.moves.first.wait_for()
        assert await visitor.moves.count() == TRICKS, "with this seed the visitor leads"
        await visitor.page.evaluate(WATCH_THE_HAND)
        await visitor.moves.first.click()
        await visitor.page.wait_for_function("() => hands.some((hand) => hand.cards.length === 9)")
        await visitor.moves.first.wait_for()
        hands = await visitor.page.evaluate("hands")
    assert len({hand["text"] for hand in hands if not is_on_turn(hand)}) >= 3


async def test_people_are_told_apart_and_each_finds_their_place_after_a_reload():
    async with visit("due", card_emoji=False) as visitor:
        page = visitor.page
        await visitor.become("Bruno")
        await page.select_option("#language", "it")
        await visitor.press("join:")
        await expect(page.locator(".private").last).to_contain_text("Solo tu puoi vederlo")
        await visitor.press("cut:")
        await page.fill("#sheet input", "salute")
        await page.keyboard.press("Enter")
        await expect(visitor.having("start:")).to_contain_text("salute")
        await visitor.press("start:")
        await visitor.hand.locator("[data-id^='play:']").first.wait_for()

        await page.evaluate("document.getElementById('scroller').scrollTo(0, -10000)")
        await expect(visitor.newest.locator("button").last).not_to_be_in_viewport()
        await page.reload()
        await expect(page.locator("#person")).to_have_value("Bruno")
        await expect(page.locator("#language")).to_have_value("it")
        await expect(visitor.newest.locator("button").last).to_be_in_viewport()
        await visitor.become("Carla")
        await expect(page.locator(".private")).to_have_count(0)


async def test_a_game_is_played_from_the_composer_and_its_record_downloads():
    async with visit(None, card_emoji=False) as visitor:
        page = visitor.page
        await visitor.type("/tressette new deals:1 game:poker")
        await expect(page.locator("#alert")).to_have_text("No option takes this: poker")
        await page.click("#send")
        await visitor.press("Rules")
        await visitor.answer(level="Easy computers", departures=["No signals"])
        await expect(visitor.having("start:")).to_contain_text("no signals")
        await visitor.press("Start")
        await visitor.moves.first.wait_for()
        await visitor.type("/play")
        suggestion = page.locator(".suggestions button").first
        await suggestion.click()
        card = await page.input_value("#picker [name=card]")
        await page.click("#send")
        await visitor.hand.locator(f"[data-id^='play:'][data-id$=':{card}']").wait_for(state="detached")
        for _ in range(TRICKS - 1):
            await visitor.move()
        async with page.expect_download() as download:
            await page.locator("a.file").last.click()
        record = Record.loads((await (await download.value).path()).read_text(encoding="utf-8"))
        assert record.game.result is not None


async def test_markdown_is_drawn_as_discord_draws_it_and_markup_stays_text():
    async with visit(None, card_emoji=False) as visitor:
        page, simulation = visitor.page, visitor.demo.simulation
        anna = simulation.people[0]
        markup = "<img src=x onerror=alert(1)> <b>b</b> &amp; [a](javascript:alert(1))"
        drawn = {
            markup: ("p:not(:has(*))", markup),
            r"\*\*a\*\* \<@1> snake_case_name 2 * 3 * 4": ("p:not(:has(*))", "**a** <@1> snake_case_name 2 * 3 * 4"),
            r"**a \* *b***": ("strong:has(em)", "a * b"),
            "a\n-# small\nb": ("p + small:has(+ p)", "small"),
            "## `**a**`": ("h2 code", "**a**"),
            "- a\n- b": ("li + li", "b"),
            "> a": ("blockquote", "a"),
            f"<@{anna.id}>": (".mention", "@Anna"),
            f"<t:{int(visitor.demo.app.now()) + 7500}:R>": ("time", "in 2 hours"),
        }
        for text in drawn:
            anna.say(simulation.channel_id, text)
        await visitor.type("/nothing")
        await expect(page.locator("#alert")).to_have_text("That command is not offered here.")
        await visitor.type("Ciao")
        await expect(visitor.newest).to_contain_text("Ciao")
        for number, (selector, text) in enumerate(drawn.values()):
            await expect(visitor.messages.nth(number).locator(f".text {selector}")).to_have_text(text)


async def test_a_link_leads_into_a_private_thread_only_for_its_members():
    async with visit(None, card_emoji=False) as visitor:
        page, simulation, backend = visitor.page, visitor.demo.simulation, visitor.demo.simulation.backend
        private = discord.ChannelType.private_thread.value
        thread = backend.create_thread(simulation.channel_id, "Table 1", simulation.people[1].id, type=private)
        await visitor.type(f"[Sit down](https://discord.com/channels/{simulation.guild.id}/{thread.id})")
        await page.get_by_text("Sit down").click()
        await expect(page.locator("#alert")).to_have_text("You have no access to that channel.")
        await visitor.become("Bruno")
        await page.get_by_text("Sit down").click()
        await expect(page.locator("#top h1")).to_contain_text("Table 1")
        await visitor.enter("@Tressette")
        await visitor.slash("tressette rules")
        await expect(visitor.newest).to_contain_text("Bruno used /tressette rules")


async def test_a_new_server_is_set_up_and_a_game_reported_without_a_command():
    async with visit(None, just_added=True) as visitor:
        await visitor.press("Set up (managers)")
        await visitor.answer(time_zone="Split")
        await visitor.press("More…")
        await visitor.press("Report a game")
        await visitor.answer(winners=["Bruno"], losers=["Anna"])
        await expect(visitor.page.locator("#messages")).to_contain_text("Bruno +1 bottle")
        await expect(visitor.page.locator("#messages")).to_contain_text("Europe/Zagreb")

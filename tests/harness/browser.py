"""The demo in headless Chromium, and a visitor who uses it by its page."""

import asyncio
import shutil
from contextlib import asynccontextmanager, suppress

from playwright.async_api import async_playwright

from bot.core.settings import Settings
from bot.demo import open_demo
from tests.harness.club import SeededChance

PHONE, DESKTOP = (390, 720), (1280, 800)
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
MOVES = ":is([data-id^='play:'], [data-id^='move:'], [data-id^='pick:']):enabled"
QUIET_SECONDS = 0.4


class Visitor:
    """Somebody at the demo's page. `page` is Playwright's, and each method returns once the bot has fallen quiet."""

    def __init__(self, demo, page):
        self.demo, self.page = demo, page

    @property
    def messages(self):
        return self.page.locator("article")

    @property
    def newest(self):
        return self.messages.last

    def having(self, action):
        """The newest message with a control whose custom_id begins like this."""
        return self.messages.filter(has=self.page.locator(f"[data-id^='{action}']")).last

    @property
    def hand(self):
        return self.having("refresh:")

    @property
    def moves(self):
        """The controls that would make a move now."""
        return self.hand.locator(MOVES)

    async def settle(self, seconds=QUIET_SECONDS):
        with suppress(TimeoutError):
            while True:
                await asyncio.wait_for(self.demo.simulation.changed.wait(), seconds)

    async def press(self, name):
        """Press the newest button with this label, or whose custom_id begins like this, such as `start:`."""
        by_label = self.page.locator(".button, .option").filter(has=self.page.get_by_text(name, exact=True))
        await (self.page.locator(f"[data-id^='{name}']") if ":" in name else by_label).last.click()
        await self.settle()

    async def choose(self, action, value):
        """Choose in the newest select whose custom_id begins like this."""
        await self.page.locator(f".select[data-id^='{action}']").last.click()
        await self.page.locator(f"#sheet [value='{value}']").click()
        await self.settle()

    async def answer(self, **answers):
        """Fill in the open form and send it. A list is of boxes to tick, and they and choices go by their labels."""
        for name, answer in answers.items():
            field = self.page.locator(f"#sheet [name='{name}']")
            if isinstance(answer, list):
                for label in answer:
                    await self.page.locator(f"#sheet .option:has([name='{name}'])", has_text=label).click()
            elif await field.evaluate("field => field.nodeName === 'SELECT'"):
                await field.select_option(label=answer)
            else:
                await field.fill(answer)
        await self.page.click("#sheet .style-1")
        await self.settle()

    async def slash(self, name, /, **options):
        """Type a command in full, such as `tressette new`. People, roles and channels are given by their labels."""
        await self.type(f"/{name}")
        for option, value in options.items():
            field = self.page.locator(f"#picker [name='{option}']")
            text = str(value).lower() if isinstance(value, bool) else str(value)
            is_list = await field.evaluate("field => field.nodeName === 'SELECT'")
            await (field.select_option(text) if is_list else field.fill(text))
        await self.page.click("#send")
        await self.settle()

    async def type(self, text):
        await self.page.fill("#line", text)
        await self.page.keyboard.press("Enter")

    async def move(self):
        """Wait for the turn, and make the first move on offer."""
        await self.moves.first.click()
        if await self.page.locator("#sheet").is_visible():
            await self.page.locator("#sheet .option").first.click()
        await self.settle()

    async def become(self, name):
        await self.page.select_option("#person", name)
        await self.page.wait_for_selector(f"body[data-at^='{name}/']")

    async def enter(self, name):
        """Go to the first channel, thread or DM with this in its name."""
        if await self.page.locator(".menu").is_visible():
            await self.page.click(".menu")
        link = self.page.locator("#places a", has_text=name).first
        address = await link.get_attribute("href")
        await link.click()
        await self.page.wait_for_selector(f"body[data-at='{address[1:]}']")

    async def height(self, message):
        """Of what the bot sent, buttons included, without Discord's lines above and below it."""
        return (await message.locator(".body").bounding_box())["height"]

    async def screenshot(self, path, message=None):
        """Of the window, or of one whole message."""
        if message is None:
            return await self.page.screenshot(path=path)
        size = self.page.viewport_size
        await self.page.set_viewport_size(size | {"height": size["height"] + int(await self.height(message))})
        picture = await message.screenshot(path=path)
        await self.page.set_viewport_size(size)
        return picture


@asynccontextmanager
async def visit(game="tressette", *, language="en", size=PHONE, scale=1, seed=1, just_added=False, **settings):
    """Open the demo as Anna, at a lobby of `game`, or with None at an empty channel. A script's error is raised."""
    settings = Settings.model_construct(**{"pace": 0, "rate_limit": 0, "search": False} | settings)
    async with (
        open_demo(settings, game=game, just_added=just_added, locale=language, chance=SeededChance(seed)) as demo,
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET) as browser,
    ):
        page = await browser.new_page(viewport={"width": size[0], "height": size[1]}, device_scale_factor=scale)
        errors = []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: errors.append(line.text) if line.type == "error" else None)
        visitor = Visitor(demo, page)
        try:
            await page.goto(demo.url)
            await page.wait_for_selector("body[data-at]")
            await visitor.settle()
            yield visitor
        finally:
            assert not errors, errors

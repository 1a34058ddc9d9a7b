"""A simulated channel in headless Chromium, at the width of a phone."""

import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from bot.demo import emoji_assets

PHONE_WIDTH = 390
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


@asynccontextmanager
async def phone(height=844, scale=1):
    """A blank page. Without a Chromium on the path, Playwright's own is used (`playwright install chromium`)."""
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        yield await browser.new_page(viewport={"width": PHONE_WIDTH, "height": height}, device_scale_factor=scale)
        await browser.close()


async def until_drawn(page):
    await page.wait_for_selector("#preview-app[aria-busy=false]")
    await page.wait_for_function("() => [...document.images].every(image => image.complete)")


async def photograph(page, room, viewer, shots):
    """Save a picture of each message in `shots`, which maps paths to messages. Use a page taller than they are."""
    assets = emoji_assets(room.club.bot)
    async with room.club.env.preview(room.channel, viewers=[viewer], layout="message", assets=assets) as preview:
        for path, message in shots.items():
            await preview.show(message)
            await page.goto("about:blank")
            await page.goto(preview.url)
            await until_drawn(page)
            await page.locator("#focused-content").screenshot(path=path)

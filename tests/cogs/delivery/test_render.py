"""A screen, as Discord's components."""

from cogs.delivery.render import Payload
from cogs.ui.blocks import Art, Caption, Screen


def test_an_empty_caption_is_left_out_with_or_without_its_picture():
    screen = Screen.of("Trumps?", Caption("", ""))
    for shown in (screen, screen.without(Art)):
        [container] = Payload(shown).for_send()["view"].to_components()
        assert [each["content"] for each in container["components"]] == ["Trumps?"]

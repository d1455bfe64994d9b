"""Messages in the user's language, from the catalogues in `resources/locale/`."""

import os
import sys
from functools import cache
from typing import Any

DOMAIN = "forst"


def translated(message: str, /, **fields: Any) -> str:
    """With any `fields` put in its braces."""
    import gettext

    use_catalogue()
    text = gettext.dgettext(DOMAIN, message) if message else message
    return text.format(**fields) if fields else text


def later(message: str) -> str:
    """Marks a message for the catalogue; it is translated where it is used."""
    return message


@cache
def use_catalogue() -> None:
    import gettext

    from forst.resources import resource

    gettext.bindtextdomain(DOMAIN, resource("locale"))
    if sys.platform == "win32" and not any(map(os.getenv, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))):
        import ctypes
        import locale

        # gettext reads only these variables, which Windows does not set.
        os.environ["LANGUAGE"] = locale.windows_locale.get(
            ctypes.windll.kernel32.GetUserDefaultUILanguage(), "C"
        )

"""Messages in the language that the user reads."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontDatabase

from gdviz.model.base.messages import Message
from gdviz.model.base.resources import RESOURCES

# Each is named in its own language, so that its readers can find it.
LANGUAGES = {"en": "English", "ko": "한국어"}

# Never translated: its reader could not see the Korean.
NO_HANGUL = (
    "No installed font has Hangul, so Korean shows as empty boxes. Install one and start gdviz "
    "again: fonts-nanum on Debian or Ubuntu, google-noto-sans-cjk-fonts on Fedora, or Korean "
    "Supplemental Fonts in Windows' optional features."
)

_installed: list[QTranslator] = []


def say(text: str) -> str:
    """A message translated. Any other text is the user's own, and stays as it is."""
    if _installed and isinstance(text, Message):
        return text.translated(lambda template: QCoreApplication.translate("", template))
    return text


def translate_now(template: str, /, **values: object) -> str:
    """A literal template, translated now: for text that goes straight into a widget."""
    return say(Message(template, values))


def current_language() -> str:
    return _installed[0].objectName() if _installed else "en"


def system_language() -> str:
    """The first of the user's preferred languages that gdviz speaks."""
    preferred = (name.partition("-")[0] for name in QLocale.system().uiLanguages())
    return next((name for name in preferred if name in LANGUAGES), "en")


def set_language(language: str) -> None:
    """Translate gdviz, and Qt's own dialogs, from now on. Widgets keep the text that they have."""
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    if language == "en":
        return
    for name, folder in (
        ("gdviz", RESOURCES / "translations"),
        ("qtbase", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
    ):
        translator = QTranslator()
        translator.setObjectName(language)
        translator.load(f"{name}_{language}", str(folder))
        QCoreApplication.installTranslator(translator)
        _installed.append(translator)


def lacks_hangul(*texts: str) -> bool:
    """Whether the texts have Korean letters that no installed font can show."""
    korean = any("가" <= letter <= "힣" for text in texts for letter in say(text))
    return korean and not QFontDatabase.families(QFontDatabase.WritingSystem.Korean)

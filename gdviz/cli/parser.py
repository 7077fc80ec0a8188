"""An argument parser that takes negative numbers and formulas as they are typed."""

import argparse
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from gdviz.model.base.messages import InputError


class Parser(argparse.ArgumentParser):
    """Raises InputError instead of exiting, and takes words such as -1,2 or -x^2 as values."""

    def __init__(self, program: str, description: str) -> None:
        super().__init__(
            program,
            description=description,
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )

    def read(self, words: Sequence[str]) -> dict[str, Any]:
        """The arguments that were given, by name. Those left out are absent, not defaulted.

        argparse takes any word that begins with a dash for an option. So each option is joined to
        its value with =, and the positional arguments are put after --.
        """
        options: list[str] = []
        positionals: list[str] = []
        rest = iter(words)
        for word in rest:
            action = self._option_string_actions.get(word)
            if word == "--":
                positionals.extend(rest)
            elif action and action.nargs is None and (value := next(rest, None)) is not None:
                options.append(f"{word}={value}")
            elif action or word.startswith("--"):
                options.append(word)
            else:
                positionals.append(word)
        return vars(self.parse_args([*options, "--", *positionals] if positionals else options))

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def reader(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """Wrap a parsing function for argparse's `type=`, so that its InputError's text is shown."""

    def convert(text: str) -> Any:
        try:
            return read(text)
        except InputError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert

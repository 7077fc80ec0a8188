"""The choices of the Export dialog. Only those that apply to the format show."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout, QWidget

from gdviz.export.options import END, FORMATS, Options
from gdviz.model.base.messages import tr
from gdviz.model.base.numbers import read_number, typed
from gdviz.model.base.settings import setting_of
from gdviz.model.labs.page_setup import THEMES
from gdviz.render.text.language import say, translate_now
from gdviz.ui.widgets.basic import explained
from gdviz.ui.widgets.fields import ComboBox, LineEdit

SIZES = {
    "1280x720": tr("Slide, 16:9"),
    "1920x1080": tr("Full HD"),
    "3840x2160": tr("4K"),
    "1200x900": tr("Page, 4:3"),
    "1000x1000": tr("Square"),
    "8.5x6.5cm": tr("One column of a paper"),
    "17.5x8cm": tr("Two columns of a paper"),
}
NUMBERS = ("font_size", "dpi", "text_size", "seconds", "fps", "panel")
SWITCHES = ("caption", "predict")
FOR_PICTURES = {"plot", "theme", "size", "text_size", "caption", "panel", "predict"}
APPLYING = {
    "still": {*FOR_PICTURES, "step", "dpi", "font_size"},
    "animation": {*FOR_PICTURES, "seconds", "fps"},
    "page": {"plot", "step", "theme", "predict"},
    "text": set[str](),
}


def _spaced(size: str) -> str:
    return size.replace("x", " × ").replace("cm", " cm").replace("in", " in")


class ExportForm(QWidget):
    changed = Signal()

    def __init__(self, options: Options, plots: Mapping[str, str], step: int | None) -> None:
        super().__init__()
        self._rows = QFormLayout(self, horizontalSpacing=12, verticalSpacing=9)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._rows.setLabelAlignment(Qt.AlignmentFlag.AlignLeft)
        self.fields: dict[str, Any] = {}
        self._add_list("format", setting_of(Options, "format").choices or {}, options.format)
        self._add_list("plot", plots, options.plot)
        now = {} if step is None else {"": translate_now("Current step ({step})", step=step)}
        ends = {"end": translate_now("The end"), "start": translate_now("The start")}
        self._add_list("step", now | ends, "end" if options.step == END else "")
        self._add_list("theme", THEMES, options.theme)

        sizes = self._add("size", ComboBox())
        sizes.setEditable(True)
        sizes.setInsertPolicy(ComboBox.InsertPolicy.NoInsert)
        for index, (size, purpose) in enumerate(SIZES.items()):
            sizes.addItem(_spaced(size))
            sizes.setItemData(index, say(purpose), Qt.ItemDataRole.ToolTipRole)
        sizes.setEditText(_spaced(options.size_text))
        sizes.editTextChanged.connect(self.changed)

        for name in NUMBERS:
            value = getattr(options, name)
            field = self._add(name, LineEdit("" if value is None else typed(value)))
            field.textEdited.connect(self.changed)
        self.fields["font_size"].setPlaceholderText(translate_now("Automatic"))
        self.fields["dpi"].setPlaceholderText(translate_now("Automatic"))
        self.fields["panel"].setPlaceholderText(translate_now("All"))
        for name in SWITCHES:
            switch = self._add(name, QCheckBox())
            switch.setChecked(bool(getattr(options, name)))
            switch.clicked.connect(self.changed)
        self.fields["predict"].toggled.connect(self._leave_the_end)
        self.changed.connect(self._show_what_applies)
        self._show_what_applies()

    def options(self) -> Options:
        """Raises InputError for what is typed wrongly."""
        fields, values = self.fields, dict[str, Any]()
        for name in self._applying():
            if name in NUMBERS:
                if text := fields[name].text().strip():
                    values[name] = read_number(text)
            elif name == "size":
                values[name] = fields[name].currentText()
            elif name in SWITCHES:
                values[name] = fields[name].isChecked()
            else:
                values[name] = fields[name].currentData() or None
        if values.get("step") == "start":
            values["step"] = 0
        return Options(**values)

    def _leave_the_end(self, predict: bool) -> None:
        """At a run's last step there is nothing left to predict."""
        steps = self.fields["step"]
        if predict and steps.currentData() == "end":
            steps.setCurrentIndex(steps.findData("start"))

    def _applying(self) -> set[str]:
        return {"format", *APPLYING[FORMATS[self.fields["format"].currentData()].kind]}

    def _show_what_applies(self) -> None:
        applying = self._applying()
        for name, field in self.fields.items():
            self._rows.setRowVisible(field, name in applying)

    def _add(self, name: str, field: Any) -> Any:
        setting = setting_of(Options, name)
        self._rows.addRow(say(setting.label), explained(field, setting.label, setting.help))
        self.fields[name] = field
        return field

    def _add_list(self, name: str, choices: Mapping[str, str], value: str) -> None:
        field = self._add(name, ComboBox())
        field.offer(choices)
        field.setCurrentIndex(max(field.findData(value), 0))
        field.currentIndexChanged.connect(self.changed)

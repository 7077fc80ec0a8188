
// The controls. They only choose among what gdviz recorded: a page, a scene, a take and a stop.
// All text goes into the page as text, never as HTML.

const LOOP_PAUSE = 0.8; // seconds
const LETTERS = "ABCDEFGH";

const byId = (id) => document.getElementById(id);
const main = document.querySelector("main");
const tape = await Tape.read(byId("tape"));
const { pages, words, font } = tape.at(Number(byId("tape").dataset.contents));
const painter = new Painter(tape, font);
const isLesson = "title" in pages[0];

// `step` is the one asked for. A take shows its last stop up to that, and Infinity is the end.
const state = { page: 0, answered: false, scene: null, take: 0, step: Infinity, seconds: null };
const page = () => pages[state.page];
const take = () => state.scene.takes[state.take];
const stopIndex = () => take().stops.findLastIndex(([step]) => step <= state.step);

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Words and formulas

function formulaImage(position, className = "") {
  const { latex, svg, width, depth } = tape.at(position);
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const image = element("img", { src, alt: latex, className });
  Object.assign(image.style, { width: `${width / 16}em`, verticalAlign: `${-depth / 16}em` });
  return image;
}

/** Paragraphs. Without `readings`, their numbers follow the step on show. */
function prose(paragraphs = [], readings = null) {
  const node = (piece) => {
    if ("formula" in piece) return formulaImage(piece.formula, piece.style);
    if ("text" in piece) return element("span", { className: piece.style ?? "" }, piece.text);
    const reading = element("span", { className: "reading" }, readings?.[piece.reading] ?? "");
    if (!readings) reading.dataset.live = piece.reading;
    return reading;
  };
  return paragraphs.map((pieces) => element("p", {}, ...pieces.map(node)));
}

// Pages and answers

function showPage(index) {
  Object.assign(state, { page: index, answered: false });
  const { title, text, question = [], choices = [], answer, scene } = page();
  byId("heading").textContent = title ?? "";
  byId("heading").hidden = !title;
  byId("text").replaceChildren(...prose(text));
  byId("prompt").textContent = choices.length ? words.predict : words.try_it;
  byId("question").replaceChildren(...prose(question));
  byId("choices").replaceChildren(
    ...choices.map((choice, place) =>
      element(
        "button",
        { onclick: () => choose(place + 1) },
        element("span", { className: "sign" }, LETTERS[place]),
        element("div", {}, ...prose(choice)),
      ),
    ),
  );
  byId("asking").hidden = !(question.length || choices.length || answer);
  byId("reveal").hidden = !answer || choices.length > 0;
  byId("answer").hidden = true;
  byId("explanation").replaceChildren();
  byId("pages").value = index;
  byId("previous").disabled = index === 0;
  byId("next").disabled = index === pages.length - 1;
  showScene(scene);
}

/** Takes a choice, counted from 1 or 0 for none, and shows the answer if the page has one. */
function choose(chosen) {
  const { answer } = page();
  const right = answer?.right;
  [...byId("choices").children].forEach((button, place) => {
    const isChosen = place + 1 === chosen;
    const [sign, tone] =
      place + 1 === right ? ["✓", "good"] : !isChosen ? [LETTERS[place], ""] : right ? ["✗", "bad"] : ["•", ""];
    button.setAttribute("aria-pressed", isChosen);
    Object.assign(button.firstChild, { textContent: sign, className: `sign ${tone}` });
  });
  if (!answer) return;
  const [textContent, className] =
    !chosen || !right ? [words.answer, ""] : chosen === right ? [words.right, "good"] : [words.wrong, "bad"];
  Object.assign(byId("judgement"), { textContent, className });
  byId("explanation").replaceChildren(...prose(answer.text, answer.readings));
  state.answered = true;
  byId("reveal").hidden = true;
  byId("answer").hidden = false;
  showScene(answer.scene ?? page().scene);
  byId("answer").focus();
}

function turn(by) {
  if (by > 0 && page().answer?.scene && !state.answered) choose(0);
  else if (by < 0 && page().answer?.scene && state.answered) showPage(state.page);
  else if (pages[state.page + by]) showPage(state.page + by);
}

// Scenes, takes and stops

function showScene(scene) {
  Object.assign(state, { scene, step: scene.step ?? Infinity });
  byId("setting").hidden = scene.takes.length < 2;
  byId("name").textContent = scene.slider ?? "";
  byId("slider").max = scene.takes.length - 1;
  pause();
  showTake(scene.own);
}

function showTake(index) {
  state.take = index;
  const { value = "", formula, caption, verdicts, withheld, pictures, stops } = take();
  byId("slider").value = index;
  byId("slider").setAttribute("aria-valuetext", value);
  byId("value").textContent = value;
  if (byId("formula").dataset.shown !== String(formula)) {
    byId("formula").dataset.shown = formula;
    byId("formula").replaceChildren(...formula.map((part) => formulaImage(part)));
  }
  byId("caption").textContent = caption;
  byId("verdicts").replaceChildren(
    ...(withheld && !state.answered ? [] : verdicts).map(([text, className]) =>
      element("p", { className }, element("span", {}, text)),
    ),
  );
  byId("drift").hidden = index === state.scene.own;
  const holder = byId("pictures");
  while (holder.children.length > pictures.length) holder.lastChild.remove();
  pictures.forEach(({ title, size }, place) => {
    const canvas = holder.children[place] ?? holder.appendChild(element("canvas"));
    canvas.setAttribute("role", "img");
    canvas.setAttribute("aria-label", `${title}: ${caption}`);
    canvas.style.aspectRatio = size.join(" / ");
  });
  byId("step").max = stops.length - 1;
  byId("transport").hidden = stops.length < 2;
  if (state.seconds !== null) state.seconds = stops[stopIndex()][1];
  showStop();
}

function showStop() {
  const { stops, predict } = take();
  const [step, , , readings] = stops[stopIndex()];
  const last = stops.at(-1)[0];
  const isPredicting = predict && step < last;
  const count = words.counter.replace("{step}", step).replace("{steps}", isPredicting ? "?" : last);
  byId("verdicts").style.visibility = isPredicting ? "hidden" : "";
  byId("step").value = stopIndex();
  byId("step").setAttribute("aria-valuetext", count);
  byId("counter").textContent = count;
  for (const reading of document.querySelectorAll("[data-live]")) {
    reading.textContent = tape.at(readings)[reading.dataset.live];
  }
  repaint();
}

let isPainting = false;
let isStale = false;

/** Bitmaps take a moment to decode. Stops that are asked for meanwhile give way to the last. */
async function repaint() {
  isStale = true;
  if (isPainting) return;
  isPainting = true;
  main.setAttribute("aria-busy", true);
  try {
    while (isStale) {
      isStale = false;
      const { stops, pictures } = take();
      const canvases = [...byId("pictures").children];
      const prepare = (picture, place) => painter.prepare(picture, pictures[place].size);
      const paints = await Promise.all(stops[stopIndex()][2].map(prepare));
      paints.forEach((paint, place) => paint(canvases[place]));
    }
  } finally {
    isPainting = false;
    main.setAttribute("aria-busy", false);
  }
}

// Playback

function seek(index) {
  const { stops } = take();
  pause();
  state.step = index >= stops.length - 1 ? Infinity : stops[Math.max(index, 0)][0];
  showStop();
}

let nextFrame = 0;

function pause() {
  state.seconds = null;
  cancelAnimationFrame(nextFrame);
  byId("play").setAttribute("aria-pressed", false);
}

function playOrPause() {
  if (state.seconds !== null) return pause();
  const { stops } = take();
  state.seconds = stopIndex() === stops.length - 1 ? 0 : stops[stopIndex()][1];
  byId("play").setAttribute("aria-pressed", true);
  advance(performance.now(), performance.now());
}

function advance(now, before) {
  const { stops } = take();
  const [lastStep, length] = stops.at(-1);
  const [shown, looping] = [stopIndex(), byId("loop").getAttribute("aria-pressed") === "true"];
  state.seconds += Math.min(Math.max(now - before, 0) / 1000, 0.1) * byId("speed").value;
  if (looping && state.seconds > length + LOOP_PAUSE) state.seconds = 0;
  const [step] = stops.findLast(([, seconds]) => seconds <= state.seconds);
  state.step = step === lastStep ? Infinity : step;
  if (stopIndex() !== shown) showStop();
  if (step === lastStep && !looping) pause();
  else nextFrame = requestAnimationFrame((later) => advance(later, now));
}

function changeSpeed(by) {
  const speed = byId("speed");
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + by, 0), speed.length - 1);
}

// Buttons and keys

const commands = {
  first: () => seek(0),
  back: () => seek(stopIndex() - 1),
  play: playOrPause,
  forward: () => seek(stopIndex() + 1),
  last: () => seek(Infinity),
  loop: () => byId("loop").setAttribute("aria-pressed", byId("loop").getAttribute("aria-pressed") !== "true"),
  previous: () => showPage(state.page - 1),
  next: () => showPage(state.page + 1),
  reveal: () => choose(0),
  reset: () => showPage(state.page),
};
for (const [id, command] of Object.entries(commands)) byId(id).onclick = command;
byId("step").oninput = ({ target }) => seek(target.valueAsNumber);
byId("slider").oninput = ({ target }) => showTake(target.valueAsNumber);
byId("pages").onchange = ({ target }) => showPage(Number(target.value));

// Letters go by their place on the keyboard, so that they work while it types Hangul too.
const keys = {
  Home: commands.first,
  Comma: commands.first,
  ArrowLeft: commands.back,
  Space: commands.play,
  ArrowRight: commands.forward,
  End: commands.last,
  Period: commands.last,
  KeyL: commands.loop,
  KeyR: commands.reset,
  BracketLeft: () => changeSpeed(-1),
  BracketRight: () => changeSpeed(1),
  ...(isLesson && { PageDown: () => turn(1), PageUp: () => turn(-1) }),
};

/** Whether the control in focus has a use of its own for the key. */
function isTaken({ target, code }) {
  if (target.matches("input")) return /^(Arrow|Home|End)/.test(code);
  return target.matches("select") || (target.matches("button") && code === "Space");
}

addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || isTaken(event));
  const reveals = event.key === "Enter" && (event.ctrlKey || event.metaKey) && page().answer;
  const command = reveals ? commands.reveal : isPlain && keys[event.code];
  if (command) {
    event.preventDefault();
    command();
  }
});

// Starting

byId("needs").remove();
byId("turning").hidden = pages.length < 2;
byId("pages").append(...pages.map(({ title = "" }, index) => new Option(`${index + 1}. ${title}`, index)));
main.classList.toggle("lesson", isLesson);
main.hidden = false;
showPage(0);
new ResizeObserver(repaint).observe(byId("pictures"));
visualViewport.addEventListener("resize", repaint);

// In a notebook, the page is in a frame that must grow to hold it.
const frame = window.frameElement;
if (frame?.classList.contains("gdviz")) {
  document.documentElement.classList.add("framed");
  const fit = () => (frame.style.height = `${document.documentElement.offsetHeight + 2}px`);
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(document.body);
}

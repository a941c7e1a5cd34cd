// The time-lapse. It fetches only the picture on show and the next few, however long the game.
const steps = JSON.parse(document.getElementById("steps").textContent);
const lapse = document.getElementById("lapse");
const [picture, controls, button, slider, link, caption] = [
  "img", ".controls", "button", "input", ".caption a", ".caption span",
].map((selector) => lapse.querySelector(selector));

// Under three pictures a second, so that a cut from day to night is never a fast flash.
const MILLISECONDS = 400;
// A long game skips turns as it plays, to last a minute at most. The slider reaches them all.
const stride = Math.ceil(steps.length / 150);
const last = steps.length - 1;
let timer = null;

function show(at) {
  const [src, turn, chapter, words] = steps[at];
  slider.value = at;
  slider.setAttribute("aria-valuetext", `Turn ${turn}`);
  picture.src = src;
  link.textContent = `Turn ${turn}`;
  link.href = `chapter-${chapter}.html#turn-${turn}`;
  caption.textContent = words;
}

function stop() {
  clearInterval(timer);
  timer = null;
  button.textContent = "Play";
}

function advance() {
  if (!picture.complete) return;
  const at = Math.min(slider.valueAsNumber + stride, last);
  show(at);
  for (const ahead of [1, 2, 3]) new Image().src = steps[Math.min(at + ahead * stride, last)][0];
  if (at === last) stop();
}

function play() {
  if (slider.valueAsNumber === last) show(0);
  timer = setInterval(advance, MILLISECONDS);
  button.textContent = "Pause";
}

button.addEventListener("click", () => (timer ? stop() : play()));
slider.addEventListener("input", () => {
  stop();
  show(slider.valueAsNumber);
});
controls.hidden = last === 0;

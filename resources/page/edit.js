// Correcting the digest. Changes stay in this browser until they are saved as JSON for `forst render`.

const STORE = `forst:${SETTINGS.key}`;
let isEditing = false;

function store() {
  const changed = exchanges.filter((each) => each.record !== each.written);
  const lessSources = (key, value) => (key === "source" || key === "other_replies" ? undefined : value);
  try {
    localStorage.setItem(STORE, JSON.stringify({ isEditing, records: changed.map((each) => [each.number, each.record]) }, lessSources));
  } catch {
    byId("not-stored").hidden = false;
  }
}

function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORE)) ?? {};
  } catch {
    return {}; // the browser keeps nothing for this page
  }
}

function change(exchange, fields) {
  Object.assign(exchange, { record: { ...exchange.record, ...fields }, text: null });
  exchange.element.classList.toggle("off", !exchange.record.on_page);
  draw(exchange);
}

function changeSide(exchange, index, fields) {
  const [question, ...answers] = sidesOf(exchange.record).map((side, own) => (own === index ? { ...side, ...fields } : side));
  change(exchange, { question, answers });
}

// What a side becomes with these words: forst's own summary, one of its others, or the clerk's.
function reworded(written, text) {
  const { summary, spans, confidence, edited, check } = written;
  if (text === summary) return { summary, spans, confidence, edited, check };
  const offered = written.alternatives.find((each) => each.summary === text);
  return { summary: text, spans: [], confidence: null, ...offered, edited: true, check: null };
}

function sideEditor(exchange, index) {
  const [side, written] = [exchange.record, exchange.written].map((record) => sidesOf(record)[index]);
  const field = make("textarea", { value: side.summary, rows: 2, ariaLabel: index ? "答弁の要約" : "質問の要約" });
  const length = make("output", { className: "length" });
  const count = () => {
    const letters = [...field.value].length;
    const excess = side.limit ? letters - side.limit : 0;
    length.textContent = `${letters}${side.limit ? `／${side.limit}` : ""}字${excess > 0 ? `（${excess}字超過）` : ""}`;
    length.classList.toggle("over", excess > 0);
  };
  const take = (text) => {
    if (field.value !== text) field.value = text;
    changeSide(exchange, index, reworded(written, text));
    count();
  };
  field.oninput = () => take(field.value);
  count();
  const button = (className, label, text) => make("button", { type: "button", className, onclick: () => take(text) }, label);
  const tools = make("div", { className: "tools" }, length, button("undo", "元に戻す", written.summary));
  if (index) tools.append(...answerTools(exchange, index, side));
  const others = written.alternatives.map((each) => button("alternative", `別案：${each.summary}`, each.summary));
  return make("div", { className: "editor" }, field, tools, ...others);
}

function answerTools(exchange, index, side) {
  const stance = make("select", { ariaLabel: "答弁の姿勢" }, new Option("姿勢なし", ""));
  stance.append(...SETTINGS.stanceOrder.map((each) => new Option(SETTINGS.stances[each], each)));
  stance.value = side.stance ?? "";
  stance.oninput = () => changeSide(exchange, index, { stance: stance.value || null });
  const confirmed = make("input", { type: "checkbox", checked: !side.unsure });
  confirmed.oninput = () => changeSide(exchange, index, { unsure: !confirmed.checked });
  return sidesOf(exchange.written)[index].unsure ? [stance, make("label", {}, confirmed, " この質問への答弁と確認した")] : [stance];
}

function addEditors(exchange) {
  const { element, record } = exchange;
  if (!isEditing || element.querySelector(".editor")) return;
  const topic = make("input", { type: "text", value: record.topic, ariaLabel: "見出し" });
  topic.oninput = () => change(exchange, { topic: topic.value });
  const onPage = make("input", { type: "checkbox", className: "on-page", checked: record.on_page });
  onPage.oninput = () => change(exchange, { on_page: onPage.checked });
  element.querySelector("h4").after(make("div", { className: "editor tools" }, topic, make("label", {}, onPage, " 掲載する")));
  all(".side details", element).forEach((details, index) => {
    details.open = true;
    details.after(sideEditor(exchange, index));
  });
}

// While editing, an exchange that is left out stays in its place, so that the page does not jump.
function arrange({ element, exchanges }) {
  const [page, leftOut] = [element.querySelector(".topics"), element.querySelector(".left-out > div")];
  const home = (each) => (isEditing || each.record.on_page ? page : leftOut);
  for (const each of exchanges) each.element.classList.toggle("off", !each.record.on_page);
  if (exchanges.some((each) => each.element.parentNode !== home(each))) exchanges.forEach((each) => home(each).append(each.element));
}

function setEditing(isOn) {
  isEditing = isOn;
  document.body.classList.toggle("editing", isOn);
  Object.assign(byId("edit"), { ariaPressed: isOn, textContent: isOn ? "編集を終える" : "編集する" });
  byId("save").hidden = !isOn;
  for (const editor of isOn ? [] : all(".editor")) {
    editor.parentNode.querySelector(":scope > details")?.removeAttribute("open");
    editor.remove();
  }
  members.forEach(arrange);
}

function save() {
  const json = JSON.stringify(exchanges.map((each) => each.record), null, 2);
  make("a", { href: URL.createObjectURL(new Blob([json, "\n"], { type: "application/json" })), download: "digest.json" }).click();
}

function restore({ records = [] }) {
  for (const [number, record] of records) {
    const exchange = exchanges[number - 1];
    sidesOf(record).forEach((side, index) => (side.source = sidesOf(exchange.written)[index].source));
    change(exchange, record);
  }
}

const earlier = stored();
restore(earlier);
// Another tab's edits come here at once, so that this one does not store its older state over them.
addEventListener("storage", ({ key }) => {
  if (key !== STORE) return;
  for (const editor of all(".editor")) editor.remove();
  restore(stored());
  members.forEach(arrange);
  filter();
});
refreshers.push(addEditors);
for (const event of ["input", "click"]) document.querySelector("main").addEventListener(event, (what) => what.target.closest(".editor") && store());
pressed(byId("save"), save);
pressed(byId("edit"), () => {
  setEditing(!isEditing);
  filter();
  store();
});
setEditing(Boolean(earlier.isEditing));
fromAddress();

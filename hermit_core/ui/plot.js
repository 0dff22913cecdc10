// The browser's half of plot.py.

function loadPlotly(address) {
  window.hermitPlotly ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: address, onerror: reject });
    script.onload = () => resolve(window.Plotly);
    document.head.append(script);
  });
  return window.hermitPlotly;
}

// Python writes NaN and Infinity, which JSON lacks. To Plotly a gap is null.
function parse(bytes) {
  const text = new TextDecoder().decode(bytes);
  try {
    return JSON.parse(text);
  } catch {
    return JSON.parse(text.replace(/("(?:[^"\\]|\\.)*")|NaN|-?Infinity/g, (_, quoted) => quoted ?? "null"));
  }
}

function theme(element) {
  const style = getComputedStyle(element);
  const [text, ground, panel, font] = ["text-color", "background-color", "secondary-background-color", "font"].map(
    (name) => style.getPropertyValue(`--st-${name}`).trim(),
  );
  const line = "rgba(128,128,128,0.22)";
  const axis = { gridcolor: line, linecolor: line, zerolinecolor: line, automargin: true, title: { standoff: 8 } };
  return {
    layout: {
      font: { color: text, family: font, size: 13 },
      paper_bgcolor: ground,
      plot_bgcolor: ground,
      margin: { l: 8, r: 8, t: 30, b: 8 },
      xaxis: axis,
      yaxis: axis,
      hoverlabel: { bgcolor: panel, font: { color: text, family: font }, align: "left" },
      modebar: { bgcolor: "rgba(0,0,0,0)", color: "rgba(128,128,128,0.75)", activecolor: text },
      annotationdefaults: { font: { color: text } },
    },
  };
}

function withoutWebGl(traces) {
  return traces.map((trace) => (trace.type === "scattergl" ? { ...trace, type: "scatter" } : trace));
}

function drawable(traces) {
  if (!traces.some((trace) => trace.type === "scattergl")) return traces;
  window.hermitWebGl ??= Boolean(document.createElement("canvas").getContext("webgl"));
  return window.hermitWebGl ? traces : withoutWebGl(traces);
}

function toolbar(Plotly, { name, tools }) {
  const save = (format, scale) => ({
    name: `Download as ${format.toUpperCase()}`,
    icon: { svg: `<svg viewBox="0 0 26 16" style="width:1.6em"><text x="1" y="12">${format.toUpperCase()}</text></svg>` },
    click: ({ data, layout, offsetWidth: width, offsetHeight: height }) => {
      // A saved picture cannot use the page's web font.
      const font = { ...layout.font, family: "Arial, sans-serif" };
      const figure = { data: withoutWebGl(data), layout: { ...layout, font } };
      Plotly.downloadImage(figure, { format, scale, filename: name, width, height });
    },
  });
  const view = tools ? ["lasso2d", "zoom2d", "pan2d", "zoomIn2d", "zoomOut2d", "resetScale2d"] : ["resetScale2d"];
  return {
    displaylogo: false,
    displayModeBar: tools || "hover",
    showTips: false,
    plotGlPixelRatio: devicePixelRatio,
    modeBarButtons: [view, [save("svg", 1), save("png", 3)]],
  };
}

// The server places name tags for a wide plot. Here, where their real sizes are known, those that clash step aside.
function partTags(Plotly, graph) {
  const frame = graph.getBoundingClientRect();
  const [taken, changes] = [[], {}];
  const clashes = (box) => taken.some((other) => box.left < other.right && other.left < box.right && box.top < other.bottom && other.top < box.bottom);
  for (const [index, note] of (graph.layout.annotations ?? []).entries()) {
    const drawn = graph.querySelector(`.annotation[data-index="${index}"] .bg`)?.getBoundingClientRect();
    if (!drawn || !note.bordercolor || note.showarrow !== false) continue;
    const [left, top] = [drawn.left - (note.xshift ?? 0), drawn.top + (note.yshift ?? 0)];
    const right = Math.max(frame.left - left, 0) + Math.min(frame.right - left - drawn.width, 0);
    const boxAt = (down) => new DOMRect(left + right, top + down, drawn.width, drawn.height + 1);
    const steps = Array.from({ length: 160 }, (_, step) => 4 * Math.ceil(step / 2) * (-1) ** step);
    const inside = (box) => box.top >= frame.top + 22 && box.bottom <= frame.bottom;
    const down = steps.find((step) => (!step || inside(boxAt(step))) && !clashes(boxAt(step))) ?? 0;
    taken.push(boxAt(down));
    if (Math.abs(right - (note.xshift ?? 0)) > 1) changes[`annotations[${index}].xshift`] = right;
    if (-down !== (note.yshift ?? 0)) changes[`annotations[${index}].yshift`] = -down;
  }
  return Object.keys(changes).length && Plotly.relayout(graph, changes);
}

function listen(Plotly, graph) {
  const reportData = (data) => graph.report("pick", { data });
  const report = (points) => reportData(points.map((point) => point.customdata ?? null));
  graph.on("plotly_click", ({ points: [point] }) => report([point]));
  // A legend entry selects its points where there is a lasso. It never hides them, which no address would show.
  graph.on("plotly_legendclick", ({ data, curveNumber }) => {
    if (graph.layout.dragmode === "lasso") reportData([...data[curveNumber].customdata]);
    return false;
  });
  graph.on("plotly_legenddoubleclick", () => false);
  // The label of a horizontal bar stands for the bar.
  graph.addEventListener("click", (event) => {
    const tick = event.target.closest(".ytick")?.__data__;
    if (tick && graph.data[0].orientation === "h") reportData([graph.data[0].customdata[tick.x]]);
  });
  graph.on("plotly_selected", (event) => {
    if (!event?.lassoPoints && !event?.range) return;
    report(event.points);
    // From here on the server says which points are selected, so the outline has done its work.
    graph.layout.selections = [];
  });
  graph.on("plotly_doubleclick", () => graph.layout.dragmode === "lasso" && report([]));
  graph.on("plotly_deselect", () => report([]));
  new ResizeObserver(() => {
    const { width, height } = graph._fullLayout;
    const changed = Math.abs(graph.offsetWidth - width) > 1 || Math.abs(graph.offsetHeight - height) > 1;
    if (graph.offsetWidth && changed) Plotly.Plots.resize(graph).then(() => partTags(Plotly, graph));
  }).observe(graph);
}

export default function ({ parentElement, data, setTriggerValue }) {
  const message = parse(data);
  const loading = loadPlotly(message.library);
  if (!message.figure) return;
  let graph = parentElement.querySelector(".plot");
  if (!graph) parentElement.append((graph = Object.assign(document.createElement("div"), { className: "plot" })));
  graph.report = setTriggerValue;
  graph.latest = message;
  graph.style.height = `var(--plot-height, ${message.height}px)`;
  loading.then(async (Plotly) => {
    if (graph.latest !== message) return;
    const { figure, revision } = message;
    const template = theme(graph);
    const layout = { ...figure.layout, template, uirevision: `zoom ${revision}`, selectionrevision: Math.random() };
    // A framed note is a name tag, and covers what lies under it.
    for (const note of layout.annotations ?? []) if (note.bordercolor) note.bgcolor ??= template.layout.paper_bgcolor;
    const first = !graph.on;
    graph.config ??= {};
    const config = (graph.config[message.name] ??= toolbar(Plotly, message));
    const drawing = Plotly.react(graph, drawable(figure.data), layout, config);
    if (first) listen(Plotly, graph);
    await drawing;
    await partTags(Plotly, graph);
    graph.dataset.drawn = Number(graph.dataset.drawn ?? 0) + 1;
  });
}

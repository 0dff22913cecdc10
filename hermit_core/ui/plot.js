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

function listen(Plotly, graph) {
  const report = (points, place) => graph.report("pick", { data: points.map((point) => point.customdata ?? null), ...place });
  graph.on("plotly_click", ({ points: [point] }) => report([point], { x: point.x, y: point.y }));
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
    if (graph.offsetWidth && changed) Plotly.Plots.resize(graph);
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
    graph.dataset.drawn = Number(graph.dataset.drawn ?? 0) + 1;
  });
}

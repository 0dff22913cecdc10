// A plot is drawn once it nears the screen, so that a report of a hundred words opens at once.
function draw(graph) {
  const { color, backgroundColor, fontFamily } = getComputedStyle(document.body);
  const { data, layout } = JSON.parse(graph.nextElementSibling.textContent);
  const font = { color, family: fontFamily };
  for (const tag of layout.annotations) tag.bgcolor = backgroundColor;
  const colours = { font, paper_bgcolor: backgroundColor, plot_bgcolor: backgroundColor };
  const hoverlabel = { font, bgcolor: backgroundColor, align: "left" };
  const save = (format) => ({
    name: `Download as ${format.toUpperCase()}`,
    icon: format === "png" ? Plotly.Icons.camera : Plotly.Icons.disk,
    click: () => Plotly.downloadImage(graph, { format, scale: format === "png" ? 3 : 1, filename: "senses" }),
  });
  const modeBarButtons = [["zoom2d", "pan2d", "resetScale2d"], [save("svg"), save("png")]];
  const config = { displaylogo: false, responsive: true, modeBarButtons };
  Plotly.newPlot(graph, data, { ...layout, ...colours, hoverlabel, dragmode: "zoom" }, config);
}

const watcher = new IntersectionObserver(
  (entries) => {
    for (const { isIntersecting, target } of entries) {
      if (!isIntersecting) continue;
      watcher.unobserve(target);
      draw(target);
    }
  },
  { rootMargin: "600px" },
);
document.querySelectorAll(".plot").forEach((graph) => watcher.observe(graph));

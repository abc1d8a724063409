// Lights the stretch of each graph that holds the move on the board.
document.addEventListener("moved", ({ detail: move }) => {
  for (const graph of document.querySelectorAll(".graph")) {
    const stretches = [...graph.querySelectorAll("rect")];
    const shown = move && stretches.find((stretch) => Number(stretch.dataset.move) >= move);
    for (const stretch of stretches) stretch.classList.toggle("shown", stretch === shown);
  }
});

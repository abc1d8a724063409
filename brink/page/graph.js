// Lights the stretch of the graph that holds the move on the board.
document.addEventListener("moved", ({ detail: move }) => {
  const stretches = [...document.querySelectorAll(".graph rect")];
  const shown = move && stretches.find((stretch) => Number(stretch.dataset.move) >= move);
  for (const stretch of stretches) stretch.classList.toggle("shown", stretch === shown);
});

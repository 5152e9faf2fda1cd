// On /slides, the arrow keys and a clicker bring the next or the previous slide to the middle.
on("click", ({ target }) => {
  if (!target.matches("[data-slide]")) return;
  const slides = [...document.querySelectorAll(".slide")];
  const distances = slides.map((slide) => {
    const { top, bottom } = slide.getBoundingClientRect();
    return Math.abs(top + bottom - innerHeight);
  });
  const nearest = distances.indexOf(Math.min(...distances));
  slides[nearest + Number(target.dataset.slide)]?.scrollIntoView({ block: "center" });
});

// On /lesson, a new screen is read from its top, however far down the last one was scrolled.
on("tromino:shown", ({ detail }) => {
  if (!tromino.page().matches(".lecture") || !/^(go|part|step)=/.test(detail.action)) return;
  if (scrollY) scrollTo(0, 0);
  document.querySelector(".screen-words").scrollTop = 0;
  document.querySelector(".screen .right")?.scrollIntoView({ block: "nearest" });
});

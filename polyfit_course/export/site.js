// Picks one of the frames that Python drew in advance. Nothing is computed here.
document.querySelectorAll("figure.live").forEach(async (figure) => {
  const packed = Uint8Array.from(atob(figure.querySelector("script").text), (c) => c.charCodeAt(0));
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const frames = await new Response(unpacked).json();

  function show() {
    let index = 0;
    for (const control of figure.querySelectorAll("input, select")) {
      const readouts = JSON.parse(control.dataset.readouts ?? "null");
      index = index * (readouts ?? control.options).length + Number(control.value);
      if (readouts) control.ariaValueText = control.nextSibling.value = readouts[control.value];
    }
    const [still, moving, printed] = frames[index];
    figure.querySelectorAll("img").forEach((image, i) => (image.hidden = i !== still));
    figure.querySelector(".picture > div").innerHTML = moving;
    figure.querySelector(".printed").textContent = printed;
  }
  figure.addEventListener("input", show);
  show();
  figure.dataset.ready = "";
});

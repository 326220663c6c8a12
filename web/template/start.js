// Starts pygbag's runtime, watches for failures, and afterwards asks the service worker to keep it all.
const runtimeBase = new URL(settings.runtime.base, location.href).href;
let allDownloadsKnown = settings.runtime.selfHosted;

const downloads = new Downloads({
  onProgress: (fraction) => allDownloadsKnown && loading.progress(fraction),
  onFailure: (details) => failToStart(FAILURES.download, details),
});

function failToStart(reason, details) {
  if (loading.finished) return;
  address.show(); // so that a reload keeps the link
  loading.fail(reason, details);
}

function downloadRuntime() {
  const { files, index, wheelTags } = settings.runtime;
  for (const [path, size] of Object.entries(files)) {
    const response = downloads.start(runtimeBase + path, size);
    if (path === index) response.then((answer) => answer.clone().json()).then(downloadWheel).catch(() => {});
  }
  function downloadWheel({ pygame }) {
    downloads.start(runtimeBase + pygame.replace(/<\w+>/g, (tag) => wheelTags[tag]), settings.runtime.wheelSize);
  }
}

// Registered before the runtime's own listeners, which would open an alert box for every error.
function onError(event) {
  event.stopImmediatePropagation();
  if (event.target instanceof HTMLScriptElement) return failToStart(FAILURES.download, event.target.src);
  if (event.target !== window) return;
  const details = String(event.error?.stack ?? event.reason?.stack ?? event.message ?? event.reason);
  if (!loading.finished) return failToStart(FAILURES.start, details);
  // The error may be an extension's. It is the game's if frames go by and the game no longer asks for input.
  const pollsBefore = polls;
  const check = (frames) => {
    if (polls !== pollsBefore) return;
    if (frames) requestAnimationFrame(() => check(frames - 1));
    else requests.crashed(details);
  };
  check(30);
}
addEventListener("error", onError, true);
addEventListener("unhandledrejection", onError, true);

address.hide();
window.config = { cdn: "{{cookiecutter.cdn}}", can_close: 1, user_canvas_managed: 1 };

// The runtime calls this once it has read the address, before it fetches its interpreter.
window.custom_onload = () => {
  address.show();
  Object.assign(Module.PyConfig, {
    argv: ["stow"],
    orig_argv: [`PYGPI=${runtimeBase}`], // where pygame comes from
    user_site_directory: 1, // turns off running what the address names
  });
  // A hosted runtime can change, so its files are fetched early only if its loader names the expected one.
  const expected = Object.keys(settings.runtime.files).some((path) => config.executable === runtimeBase + path);
  if (!allDownloadsKnown && expected) downloadRuntime();
  allDownloadsKnown = true;
};

if (location.protocol === "file:") failToStart(FAILURES.file, location.href);
else if (!window.WebAssembly) failToStart(FAILURES.browser, navigator.userAgent);
else {
  downloads.start(settings.game.path, settings.game.size);
  if (settings.runtime.selfHosted) downloadRuntime();
}

// A frame's host gives each upload a new address, so there a cached copy would only pile up.
addEventListener("stowready", async () => {
  downloads.release();
  if (FRAMED) return;
  const used = [...downloads.urls, ...performance.getEntriesByType("resource").map((entry) => entry.name)];
  const runtimeUrls = used.map((url) => url.split("#")[0]).filter((url) => url.startsWith(runtimeBase));
  try {
    await navigator.serviceWorker.register("sw.js");
    (await navigator.serviceWorker.ready).active.postMessage([...new Set(runtimeUrls)]);
  } catch {
    // Refused: the game runs all the same, only not offline.
  }
});

// Names what this browser lacks. It is in old JavaScript, for those that cannot read the rest.

(function () {
  var WOULD_WORK = "A current Chrome, Edge, Firefox or Safari can, outside a private window.";

  function fault() {
    if (!window.isSecureContext) {
      return "The tavern needs an address that starts with https://, or else http://localhost.";
    }
    var needs = {
      WebAssembly: window.WebAssembly,
      "service workers": navigator.serviceWorker && window.caches,
      "lasting storage": window.indexedDB && window.localStorage,
      "Web Locks": navigator.locks && window.BroadcastChannel,
      "compression streams": window.DecompressionStream,
      "AbortSignal.any": window.AbortSignal && AbortSignal.any,
    };
    for (var name in needs) {
      if (!needs[name]) {
        return "This browser cannot run the tavern, as it has no " + name + ". " + WOULD_WORK;
      }
    }
  }

  try {
    window.browserFault = fault();
  } catch (error) {
    window.browserFault =
      "This browser blocks the site's storage, so nothing could be saved. " +
      "Allow cookies and site data for this address, then reload.";
  }
  if (window.browserFault) document.getElementById("words").textContent = window.browserFault;
})();

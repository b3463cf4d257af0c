// Loaded first in the worker of the product and of its peer, so that both are counted alike.
// Answers the message "meter" with the adapter in use and the counts so far.
{
  const reading = { adapter: null, dispatches: 0, readbacks: 0, shaders: 0 };

  const after = (type, method, note) => {
    const original = type.prototype[method];
    type.prototype[method] = function (...args) {
      const result = original.apply(this, args);
      note(this, ...args);
      return result;
    };
  };

  if (self.GPUAdapter) {
    after(GPUAdapter, "requestDevice", ({ info }) => {
      const name = info.description || [info.vendor, info.architecture].join(" ").trim() || "unnamed";
      const isSoftware = info.isFallbackAdapter || /swiftshader|llvmpipe|basic render/i.test(name);
      reading.adapter = isSoftware ? `${name}, a software adapter` : name;
    });
    for (const method of ["dispatchWorkgroups", "dispatchWorkgroupsIndirect"]) {
      after(GPUComputePassEncoder, method, () => reading.dispatches++);
    }
    after(GPUDevice, "createShaderModule", () => reading.shaders++);
    after(GPUBuffer, "mapAsync", (_, mode) => (reading.readbacks += mode === GPUMapMode.READ ? 1 : 0));
  }

  self.addEventListener("message", (event) => {
    if (event.data !== "meter") return;
    event.stopImmediatePropagation();
    self.postMessage(reading);
  });
}

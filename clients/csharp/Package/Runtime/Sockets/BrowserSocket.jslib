// The half of BrowserSocket.cs that Unity links into a web build. It is ES5, which Unity 2021's Emscripten needs.
var SgsSocketLibrary = {
  $sgsSockets: { nextId: 1, byId: {} },

  SgsSocketOpen: function (url) {
    // The states are those of SocketState. A browser cannot stop reading, so a game that is not polled, as in a
    // hidden tab, loses its link once this much waits. A resumable session then fetches the rest again.
    var MAX_RECEIVED_BYTES = 16 << 20;
    var each = { socket: null, state: 0, failed: 0, chunks: [], bytes: 0 };
    var fail = function () {
      each.state = 2;
      each.failed = 1;
      if (each.socket) each.socket.close();
    };
    try {
      each.socket = new WebSocket(UTF8ToString(url));
      each.socket.binaryType = 'arraybuffer';
      each.socket.onopen = function () {
        each.state = 1;
      };
      each.socket.onerror = function () {
        each.state = 2;
        each.failed = 1;
      };
      each.socket.onclose = function () {
        each.state = 2;
      };
      each.socket.onmessage = function (event) {
        if (each.state === 2) return;
        if (typeof event.data === 'string' || each.bytes > MAX_RECEIVED_BYTES) return fail();
        each.chunks.push(new Uint8Array(event.data));
        each.bytes += event.data.byteLength;
      };
    } catch (error) {
      console.error(error);
      fail();
    }
    sgsSockets.byId[sgsSockets.nextId] = each;
    return sgsSockets.nextId++;
  },

  SgsSocketState: function (id) {
    var each = sgsSockets.byId[id];
    return !each ? 2 : each.bytes > 0 ? 1 : each.state;
  },

  SgsSocketFailed: function (id) {
    var each = sgsSockets.byId[id];
    return each ? each.failed : 0;
  },

  SgsSocketUnsent: function (id) {
    var each = sgsSockets.byId[id];
    return each && each.socket ? each.socket.bufferedAmount : 0;
  },

  SgsSocketReceive: function (id, into, length) {
    var each = sgsSockets.byId[id];
    var taken = 0;
    while (each && each.chunks.length > 0 && taken < length) {
      var part = each.chunks[0].subarray(0, length - taken);
      HEAPU8.set(part, (into >>> 0) + taken);
      taken += part.length;
      each.bytes -= part.length;
      if (part.length === each.chunks[0].length) each.chunks.shift();
      else each.chunks[0] = each.chunks[0].subarray(part.length);
    }
    return taken;
  },

  SgsSocketSend: function (id, bytes, length) {
    var each = sgsSockets.byId[id];
    // The bytes are copied, because a WebSocket refuses a view of the shared memory of a build with threads.
    if (each && each.state === 1) each.socket.send(HEAPU8.slice(bytes >>> 0, (bytes >>> 0) + length));
  },

  SgsSocketClose: function (id) {
    var each = sgsSockets.byId[id];
    delete sgsSockets.byId[id];
    if (!each || !each.socket) return;
    each.state = 2;
    each.socket.close();
  },
};

autoAddDeps(SgsSocketLibrary, '$sgsSockets');
mergeInto(LibraryManager.library, SgsSocketLibrary);

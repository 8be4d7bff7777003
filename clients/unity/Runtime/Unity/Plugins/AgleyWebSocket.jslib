// The browser's WebSocket for WebGlTransport.cs. C# polls it, so nothing here calls into the game.
// Unity takes only ES5 in a .jslib, and frees the strings that it is given.
var AgleyWebSocket = {
  $agley: {
    links: {},
    lastHandle: 0,

    copyToHeap: function (text) {
      if (text === undefined) return 0;
      var size = lengthBytesUTF8(text) + 1;
      var pointer = _malloc(size);
      stringToUTF8(text, pointer, size);
      return pointer;
    },
  },

  AgleyOpen: function (address) {
    var link = { inbox: [], outbox: [] };
    agley.links[++agley.lastHandle] = link;
    try {
      link.socket = new WebSocket(UTF8ToString(address));
    } catch (error) {
      link.closeReason = error.message;
      return agley.lastHandle;
    }
    link.socket.onopen = function () {
      link.outbox.splice(0).forEach(function (message) {
        link.socket.send(message);
      });
    };
    link.socket.onmessage = function (event) {
      link.inbox.push(event.data);
    };
    // A browser hides from the page why a connection failed.
    link.socket.onerror = function () {
      link.failure = "the WebSocket failed; is the server running, and does its --allow-origin list this page?";
    };
    link.socket.onclose = function (event) {
      link.closeReason = link.failure || "it closed the connection with code " + event.code;
    };
    return agley.lastHandle;
  },

  AgleySend: function (handle, message) {
    var link = agley.links[handle];
    if (!link || !link.socket) return;
    if (link.socket.readyState === WebSocket.CONNECTING) link.outbox.push(UTF8ToString(message));
    else if (link.socket.readyState === WebSocket.OPEN) link.socket.send(UTF8ToString(message));
  },

  AgleyReceive: function (handle) {
    var link = agley.links[handle];
    return agley.copyToHeap(link && link.inbox.shift());
  },

  AgleyCloseReason: function (handle) {
    var link = agley.links[handle];
    return agley.copyToHeap(link && link.closeReason);
  },

  AgleyClose: function (handle) {
    var link = agley.links[handle];
    if (link && link.socket) link.socket.close();
    delete agley.links[handle];
  },
};

autoAddDeps(AgleyWebSocket, "$agley");
mergeInto(LibraryManager.library, AgleyWebSocket);

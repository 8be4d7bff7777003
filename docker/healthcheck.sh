#!/bin/bash
# Succeeds if the server beside it answers /healthz. bash opens the socket itself, so the image needs no curl.

exec 3<>"/dev/tcp/127.0.0.1/${AGLEY_HTTP_PORT:-7700}" || exit 1
printf 'GET /healthz HTTP/1.1\r\nHost: 127.0.0.1\r\nConnection: close\r\n\r\n' >&3
read -r -t 2 _ status _ <&3 && [[ $status == 200 ]]

#!/bin/sh
# Needs Zig 0.15 and `caffeine` on PATH.
set -eu
cd -- "$(dirname -- "$0")"
mkdir -p build
zig build-exe src/main.zig -target wasm32-freestanding -O ReleaseSafe -fno-entry -rdynamic -femit-bin=build/module.wasm
caffeine wrap build/module.wasm build/main.wasm

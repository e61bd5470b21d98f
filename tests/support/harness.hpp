// What the test program offers its cases.
#pragma once

#include <cstddef>
#include <string>

namespace support {

// Marks the current case as skipped. Say why it cannot run here and what would cure that; then
// return.
void skip(const std::string& reason);

// The path of this chapter's echo server.
const std::string& echo_server_path();

// Bytes that do not repeat, so that any loss or reordering shows. Equal seeds give equal bytes.
std::string pattern(std::size_t size, unsigned seed = 1);

} // namespace support

#pragma once

#include <format>
#include <string_view>

namespace support {

void print_line(std::string_view format, std::format_args arguments);

// std::println, flushed. It is here only to save time: the real one adds several seconds to the
// build of every file that calls it, and this way the formatting code is compiled once.
template <class... Arguments>
void println(std::format_string<Arguments...> format = "", Arguments&&... arguments) {
    print_line(format.get(), std::make_format_args(arguments...));
}

// Ends a demo by naming the lesson to read next.
void read_next(std::string_view chapter_folder);

} // namespace support

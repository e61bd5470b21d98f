#include <support/print.hpp>

#include <cstdio>
#include <string>

namespace support {

void print_line(std::string_view format, std::format_args arguments) {
    const std::string line = std::vformat(format, arguments) + '\n';
    std::fwrite(line.data(), 1, line.size(), stdout);
    std::fflush(stdout);
}

void read_next(std::string_view chapter_folder) {
    println("\nRead next: chapters/{}/README.md", chapter_folder);
}

} // namespace support

#include <support/timeline.hpp>

#include <support/print.hpp>

#include <string>

namespace support {
namespace {

std::string& name_of_this_thread() {
    thread_local std::string name = "main";
    return name;
}

} // namespace

void name_this_thread(std::string_view name) {
    name_of_this_thread() = name;
}

timeline::timeline(std::string_view title) {
    println("\n{}", title);
}

void timeline::note(std::string_view event) const {
    const auto elapsed = (std::chrono::steady_clock::now() - began_) / std::chrono::milliseconds(1);
    println("  {:3} ms  {:4}  {}", elapsed, name_of_this_thread(), event);
}

} // namespace support

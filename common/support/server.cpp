#include <support/server.hpp>

#include <support/print.hpp>

#include <algorithm>
#include <atomic>
#include <cctype>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <stdexcept>
#include <string>
#include <vector>

namespace support {
namespace {

template <class Number>
Number parse_number(std::string_view option, const std::string& text, Number least, Number most) {
    Number value{};
    const char* last = text.data() + text.size();
    const auto [end, error] = std::from_chars(text.data(), last, value);
    if (error != std::errc() || end != last || !(least <= value && value <= most)) {
        throw std::invalid_argument(
            std::format("{} takes a number from {} to {}, not {:?}", option, least, most, text));
    }
    return value;
}

// The arguments in lower case, with "--port=1" split in two.
std::vector<std::string> words_of(int argc, char** argv) {
    std::vector<std::string> words;
    for (int i = 1; i < argc; ++i) {
        std::string word = argv[i];
        std::ranges::transform(word, word.begin(), [](unsigned char c) { return std::tolower(c); });
        const std::size_t equals = word.starts_with("--") ? word.find('=') : std::string::npos;
        words.push_back(word.substr(0, equals));
        if (equals != std::string::npos) {
            words.push_back(word.substr(equals + 1));
        }
    }
    return words;
}

} // namespace

server_options parse_server_options(int argc, char** argv,
                                    std::initializer_list<std::string_view> extra) {
    std::string usage = "the options are --port N, --address A";
    for (const std::string_view option : extra) {
        usage += std::format(", {} N", option);
    }

    server_options options;
    std::string address = "127.0.0.1";
    std::uint16_t port = 7777;
    const std::vector<std::string> words = words_of(argc, argv);
    for (std::size_t i = 0; i < words.size(); i += 2) {
        const std::string& option = words[i];
        const std::string value = i + 1 < words.size() ? words[i + 1] : "";
        const bool is_extra = std::ranges::contains(extra, option);
        if (option == "--help" || option == "-h") {
            println("{}", usage);
            std::exit(0);
        } else if (option == "--port") {
            port = parse_number<std::uint16_t>(option, value, 0, 65535);
        } else if (option == "--address") {
            address = value == "localhost" ? "127.0.0.1" : value;
        } else if (option == "--threads" && is_extra) {
            options.threads = parse_number<std::size_t>(option, value, 1, 1024);
        } else if (option == "--idle-timeout" && is_extra) {
            options.idle_timeout = seconds(parse_number(option, value, 0.001, 1e6));
        } else {
            throw std::invalid_argument(std::format("there is no option {:?}: {}", option, usage));
        }
    }
    options.endpoint = {aio::ip::make_address(address), port};
    return options;
}

void announce(const aio::ip::tcp::endpoint& endpoint) {
    const std::string address = endpoint.address().to_string();
    println("listening on {}:{}", endpoint.address().is_v6() ? '[' + address + ']' : address,
            endpoint.port());
}

void report_accept_error(aio::error_code error) {
    static std::atomic<std::time_t> last_report = 0;
    const std::time_t now = std::time(nullptr);
    if (last_report.exchange(now) != now) {
        std::fprintf(stderr, "accept: %s; still trying\n", error.message().c_str());
    }
}

int report_failure(const std::exception& failure) {
    const char* cure = "";
    if (const auto* system = dynamic_cast<const aio::system_error*>(&failure)) {
        if (system->code() == aio::error::address_in_use) {
            cure = ": the port is busy, so choose another with --port N (0 picks a free one)";
        } else if (system->code() == aio::error::access_denied) {
            cure = ": choose a port above 1023 with --port N";
        } else if (system->code() == aio::error::no_descriptors) {
            cure = ": raise the limit with ulimit -n";
        }
    }
    std::fprintf(stderr, "error: %s%s\n", failure.what(), cure);
    return 1;
}

} // namespace support

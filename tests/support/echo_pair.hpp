// An echo session on the runtime and its client, driven in lock-step so that counts are exact.
#pragma once

#include <support/loop.hpp>

class echo_pair {
public:
    explicit echo_pair(aio::io_context& context) : context_(context), link_(context) { read(); }

    void send_request() { link_.remote.send("ping"); }
    int replies() const { return replies_; }
    void check_reply() { CHECK(link_.remote.receive(4) == "ping"); }

    // The loop stops as soon as the reply is out and the next read has been started.
    void round_trip() {
        stop_after_reply_ = true;
        send_request();
        run_all(context_);
        check_reply();
    }

private:
    void read() {
        link_.socket.async_read_some(
            aio::buffer(data_), [this](error_code error, std::size_t count) {
                if (!error) {
                    aio::async_write(link_.socket, aio::buffer(data_, count),
                                     [this](error_code, std::size_t) { replied(); });
                }
            });
    }

    void replied() {
        ++replies_;
        read();
        if (stop_after_reply_) {
            context_.stop();
        }
    }

    aio::io_context& context_;
    connection link_;
    std::array<char, 64> data_{};
    int replies_ = 0;
    bool stop_after_reply_ = false;
};

// A stand-in for the BSD header, so that kqueue code can run on Linux. Link with -Wl,--wrap=close.
//
// It watches sockets and pipes, and has user events. Whatever is not named here fails with EINVAL.
// It differs from a BSD kernel in these ways:
//   - EV_EOF comes without the socket's error in fflags, since reading that on Linux clears it.
//   - A write event does not say in `data` how much room there is.
//   - A queue uses three descriptors, and cannot itself be watched or duplicated.
//   - Only close() removes a descriptor's events: fclose() and dup2() go unnoticed.
#pragma once

#include <cstdint>
#include <ctime>

struct kevent {
    std::uintptr_t ident; // A descriptor, or any number for EVFILT_USER.
    std::int16_t filter;
    std::uint16_t flags;
    std::uint32_t fflags; // Flags that belong to the filter.
    std::intptr_t data;   // Bytes to read, connections to accept, or the errno of an EV_ERROR.
    void* udata;          // Comes back unchanged.
};

#define EVFILT_READ (-1)
#define EVFILT_WRITE (-2)
#define EVFILT_USER (-10)

#define EV_ADD 0x0001
#define EV_DELETE 0x0002
#define EV_CLEAR 0x0020
#define EV_RECEIPT 0x0040
#define EV_ERROR 0x4000
#define EV_EOF 0x8000

#define NOTE_TRIGGER 0x01000000

#define EV_SET(event, ident_, filter_, flags_, fflags_, data_, udata_)                             \
    do {                                                                                           \
        struct kevent* const ev_set_target = (event);                                              \
        ev_set_target->ident = (ident_);                                                           \
        ev_set_target->filter = (filter_);                                                         \
        ev_set_target->flags = (flags_);                                                           \
        ev_set_target->fflags = (fflags_);                                                         \
        ev_set_target->data = (data_);                                                             \
        ev_set_target->udata = (udata_);                                                           \
    } while (false)

extern "C" {
int kqueue();
int kevent(int kq, const struct kevent* changes, int change_count, struct kevent* events, int room,
           const timespec* timeout);
}

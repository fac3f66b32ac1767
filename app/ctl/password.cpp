#include "app/ctl/password.h"

#include <termios.h>
#include <unistd.h>

#include <iostream>
#include <memory>

#include "engine/values/error.h"
#include "engine/values/text.h"

namespace daybook::ctl {
namespace {

std::string passwordLine() {
  std::string line;
  std::getline(std::cin, line);
  if (line.ends_with('\r')) {
    line.pop_back();
  }
  if (!isUtf8(line)) {
    fail(ErrorCode::invalid, "the password is not UTF-8 text");
  }
  return line;
}

}  // namespace

std::string readPassword() {
  termios usual{};
  if (::tcgetattr(STDIN_FILENO, &usual) != 0) {
    return passwordLine();
  }
  termios quiet = usual;
  quiet.c_lflag = (quiet.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
  ::tcsetattr(STDIN_FILENO, TCSAFLUSH, &quiet);
  const std::shared_ptr<void> restore(
      nullptr, [&](void* /*none*/) { ::tcsetattr(STDIN_FILENO, TCSANOW, &usual); });
  std::fputs("Password: ", stderr);
  std::string password = passwordLine();
  std::fputs("Once more: ", stderr);
  if (passwordLine() != password) {
    fail(ErrorCode::invalid, "the two passwords differ");
  }
  return password;
}

}  // namespace daybook::ctl

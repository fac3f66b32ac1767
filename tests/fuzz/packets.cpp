// A packet from a peer: without the secret nothing opens, and what is read can be written again.
#include "engine/polling/packet.h"
#include "tests/fuzz/fuzz.h"

void daybook::fuzz::tryInput(std::string_view input) {
  static const polling::PacketSeal seal(std::string(32, 's'), "shop", "office");
  bool opened = true;
  try {
    seal.open(input);
  } catch (const Error&) {
    opened = false;
  }
  require(!opened, "only a sealed packet opens");
  const std::string text = polling::packetText(polling::parsePacket(input));
  require(surely([&] { return polling::packetText(polling::parsePacket(text)); }) == text,
          "a packet reads back");
}

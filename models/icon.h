#pragma once

namespace daybook::console {

// Names from Bootstrap Icons, with underscores for dashes. The build reads this list and embeds
// each icon under its number, so a line here is all that a new icon needs.
enum class Icon {
  none = 0,
  arrow_left,
  arrow_repeat,
  arrow_right,
  book,
  calendar_check,
  chevron_right,
  check_circle,
  circle,
  clock,
  cpu,
  dash_circle,
  diagram_3,
  exclamation_octagon,
  exclamation_octagon_fill,
  exclamation_triangle_fill,
  file_earmark_arrow_up,
  file_earmark_code,
  file_earmark_spreadsheet,
  folder2_open,
  hourglass,
  hourglass_split,
  inbox,
  info_circle,
  journal_check,
  journal_text,
  key,
  person,
  hdd_network,
  pause_circle,
  play_circle,
  play_fill,
  plus_lg,
  question_circle,
  receipt,
  broadcast,
  search,
  shop,
  speedometer2,
  stop_circle,
  stop_fill,
  table,
  x_circle,
  x_lg,
};

// What a colour means. Warning and danger are for the abnormal only.
enum class Tone { plain, muted, accent, warning, danger };

// The icon that goes with an abnormal tone, so that colour is never the only sign.
constexpr Icon alarmIcon(Tone tone) {
  return tone == Tone::danger ? Icon::exclamation_octagon_fill : Icon::exclamation_triangle_fill;
}

}  // namespace daybook::console

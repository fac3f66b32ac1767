# Embeds the application's icon, and those that models/icon.h names from the system's Bootstrap Icons.
find_path(BOOTSTRAP_ICONS search.svg PATHS /usr/share/bootstrap-icons/svg REQUIRED)

set(icon_list ${PROJECT_SOURCE_DIR}/models/icon.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${icon_list})
file(STRINGS ${icon_list} names REGEX "^  [a-z0-9_]+,$")
list(TRANSFORM names REPLACE "[ ,]" "")
list(TRANSFORM names REPLACE "_" "-")

set(entries "")
set(number 0)
foreach(name IN LISTS names)
  math(EXPR number "${number} + 1")
  string(APPEND entries "<file alias=\"${number}.svg\">${BOOTSTRAP_ICONS}/${name}.svg</file>\n")
endforeach()

# A style sheet cannot tint an image, so its few get a grey that suits both themes.
foreach(name check-lg chevron-down chevron-right chevron-up)
  file(READ ${BOOTSTRAP_ICONS}/${name}.svg svg)
  string(REPLACE "currentColor" "#7d8896" svg "${svg}")
  file(CONFIGURE OUTPUT ${name}.svg CONTENT "${svg}")
  string(APPEND entries "<file>${name}.svg</file>\n")
endforeach()

string(APPEND entries "<file alias=\"daybook.svg\">${CMAKE_CURRENT_SOURCE_DIR}/daybook.svg</file>\n")
file(CONFIGURE OUTPUT icons.qrc
     CONTENT "<RCC><qresource prefix=\"/icons\">\n${entries}</qresource></RCC>\n")
qt_add_resources(sources ${CMAKE_CURRENT_BINARY_DIR}/icons.qrc)
add_library(daybook_icons STATIC ${sources})

# What `cmake --install` puts where. Its two components are the two Debian packages.
include(GNUInstallDirs)
find_program(GZIP gzip REQUIRED)

set(docs ${CMAKE_INSTALL_DATADIR}/doc)
set(here ${CMAKE_CURRENT_BINARY_DIR})
set(maintainer "Daybook <daybook@daybook.example>")
string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
# Whatever the umask of whoever installs.
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

# install_compressed(TEMPLATE FOLDER COMPONENT): fills in TEMPLATE.in, and installs it gzipped.
function(install_compressed template folder component)
  configure_file(${template}.in ${template} @ONLY)
  execute_process(COMMAND ${GZIP} -9nf ${here}/${template} COMMAND_ERROR_IS_FATAL ANY)
  install(FILES ${here}/${template}.gz DESTINATION ${folder} COMPONENT ${component})
endfunction()

# install_notices(COMPONENT packages...)
# Installs the copyright file, and beside it Debian's own for each package that is compiled in.
function(install_notices component)
  set(folder ${docs}/daybook-${component})
  install(FILES copyright DESTINATION ${folder} COMPONENT ${component})
  install_compressed(debian/changelog ${folder} ${component})
  foreach(package IN LISTS ARGN)
    # Other systems have no such files.
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${folder}/third-party
            RENAME ${package}.txt COMPONENT ${component} OPTIONAL)
  endforeach()
endfunction()

add_custom_command(
  OUTPUT daybookctl.1.gz DEPENDS daybookctl VERBATIM
  COMMAND daybookctl --manual-page > daybookctl.1
  COMMAND ${GZIP} -9nf daybookctl.1)
# All that is installed, and no test.
add_custom_target(product ALL DEPENDS daybookctl.1.gz)
add_dependencies(product daybook daybookctl daybook-host)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME engine)
install(TARGETS daybookctl)
# The engine looks for it at this place from bin/, whatever the system's habit.
install(TARGETS daybook-host DESTINATION libexec/daybook)
install(DIRECTORY ../include/daybook TYPE INCLUDE)
install(FILES systemd/daybook@.service DESTINATION lib/systemd/system)
install(FILES systemd/sysusers.conf DESTINATION lib/sysusers.d RENAME daybook.conf)
install(FILES completion/daybookctl.bash RENAME daybookctl
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
# Debian's zsh reads the first below /usr, and every zsh the second below /usr/local.
foreach(folder vendor-completions site-functions)
  install(FILES completion/daybookctl.zsh RENAME _daybookctl
          DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder})
endforeach()
install(FILES ${here}/daybookctl.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install_compressed(man/daybook-host.8 ${CMAKE_INSTALL_MANDIR}/man8 engine)
install(FILES ../README.md ../CHANGELOG.md DESTINATION ${docs}/daybook)
install(DIRECTORY ../docs ../examples DESTINATION ${docs}/daybook PATTERN __pycache__ EXCLUDE)
install_notices(engine libcli11-dev libfmt-dev libsimdjson-dev libspdlog-dev libsqlite3-dev
                libtomlplusplus-dev libqpid-proton-cpp12-dev)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME console)
install(TARGETS daybook)
install(FILES desktop/daybook.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ../resources/icons/daybook.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES desktop/example.daybook.console.metainfo.xml
        DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES completion/daybook.bash RENAME daybook
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install_compressed(man/daybook.1 ${CMAKE_INSTALL_MANDIR}/man1 console)
install_notices(console bootstrap-icons)

include(debian/Packages.cmake)

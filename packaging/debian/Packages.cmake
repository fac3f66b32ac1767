# The packages that `cpack -G DEB` makes.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT ${maintainer})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "back office that posts each transaction exactly once")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS ${CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS})
set(CPACK_COMPONENTS_ALL engine console)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_PACKAGE_NAME daybook)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION misc)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# That finds the libraries that are linked. The lists below have what is only loaded at run time.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

set(about "Daybook queues the transactions of a shop, a chain or a bank, and posts them to
master files with an audit trail and control totals. It ends the business day,
runs jobs, dispatches events and polls between branches and head office.")

set(CPACK_DEBIAN_ENGINE_DESCRIPTION "${about}

This package has the engine and its command line, daybookctl, with a systemd
unit and the manual. It needs no display.")
set(CPACK_DEBIAN_ENGINE_PACKAGE_DEPENDS "ca-certificates, tzdata")
set(CPACK_DEBIAN_ENGINE_PACKAGE_SUGGESTS "daybook-console, sqlite3")
set(CPACK_DEBIAN_ENGINE_PACKAGE_CONTROL_EXTRA
    ${CMAKE_CURRENT_LIST_DIR}/postinst ${CMAKE_CURRENT_LIST_DIR}/prerm
    ${CMAKE_CURRENT_LIST_DIR}/postrm)

set(CPACK_DEBIAN_CONSOLE_DESCRIPTION "${about}

This package has the desktop console, daybook.")
# Qt's X11 and SVG plugins come with libqt6gui6 and libqt6svg6, which are linked.
string(JOIN ", " CPACK_DEBIAN_CONSOLE_PACKAGE_DEPENDS "daybook-engine (= ${PROJECT_VERSION})"
       fonts-dejavu-core fonts-inter hicolor-icon-theme qt6-qpa-plugins qt6-wayland)

include(CPack)

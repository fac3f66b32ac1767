file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(daybook_views STATIC ${sources})
target_link_libraries(daybook_views PUBLIC Qt6::Widgets daybook_models PRIVATE Qt6::PrintSupport Qt6::Svg daybook_icons)
daybook_qt_code(
  daybook_views <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDateTime> <QDialog>
  <QFormLayout> <QHeaderView> <QKeyEvent> <QLabel> <QLineEdit> <QMenu> <QPainter> <QPointer>
  <QPushButton> <QStackedWidget> <QStyledItemDelegate> <QTabBar> <QTableView> <QThreadPool> <QTimer>)

# The manual, as the help window shows it.
file(GLOB manual CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md
     ${PROJECT_SOURCE_DIR}/docs/images/*)
qt_add_resources(daybook_views manual PREFIX /manual BASE ${PROJECT_SOURCE_DIR} FILES ${manual})

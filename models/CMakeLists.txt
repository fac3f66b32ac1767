file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
add_library(daybook_models STATIC ${sources})
target_link_libraries(daybook_models PUBLIC Qt6::Core daybook_client)
daybook_qt_code(daybook_models <QAbstractTableModel> <QCoreApplication> <QDateTime> <QLocale>
                <QPointer> <QSet> <QThreadPool> <QTimer>)
# Its folders are too small to be worth a unit each.
set_target_properties(daybook_models PROPERTIES UNITY_BUILD_MODE BATCH UNITY_BUILD_BATCH_SIZE 10)

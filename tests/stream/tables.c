#include "support/support.h"

#define SHARES                                                                                     \
    "{\"type\":\"share\",\"time\":1583136000,\"user\":\"ana\",\"story\":\"s\"}\n"                  \
    "{\"type\":\"share\",\"time\":1584207900,\"user\":\"bo\",\"story\":\"s\",\"via\":\"ana\"}\n"

static const char *const spellings[] = {
    "story,user,time,via\ns,ana,1583136000,\ns,bo,1584207900,ana\n",
    "\xEF\xBB\xBFstory,user,time,via\r\ns,ana,1583136000,\r\ns,bo,1584207900,ana",
    "story,user,time,via\rs,bo,1584207900000,ana\rs,ana,1583136000000\r",
    "sep=;\nStory ID;User_ID;Created At;VIA\ns;ana;02.03.2020 08:00;\ns;bo;14.03.2020 17:45;ana\n",
    "story\tuser\ttimestamp\tvia\ns\tana\t02/03/2020 08:00\t\ns\tbo\t14/03/2020 17:45\tana\n",
    "story|user|time|via\ns|ana|3/2/2020 8:00 AM|\ns|bo|3/14/2020 5:45 PM|ana\n",
    "Shares, March 2020,,\n,,,\n story , user,time,via\n\ns, ana ,1583136000,\n  \n,,,\n"
    "s,\"bo\" , 1584207900,ana,,\n",
    "\"\",\"story\",\"user\",\"time\",\"via\"\n\"1\",\"s\",\"ana\",1583136000,NA\n"
    "\"2\",\"s\",\"bo\",1584207900,\"ana\"\n",
    "via,time,note,user,story\n\\N,1583136000.0,\"two\nlines\",ana,s\nana,1584207900,5\" "
    "tall,bo,s\n",
    "story,user,time,via\ns,ana,1583136000,\n\xEF\xBB\xBFstory,user,time,via\ns,bo,1584207900,"
    "ana\n",
    "```csv\nstory,user,time,via\ns,ana,1583136000,\ns,bo,1584207900,ana\n```\n",
    "note,story,user,time,via\n\"Shark\" seen,s,ana,1583136000,\nsay \"hi\",s,bo,1584207900,ana\n"};

START_TEST(every_spelling_of_a_table_gives_the_same_events) {
    write_file("my data (1)/Shares.CSV", spellings[_i]);
    assert_output("reshare convert 'my data (1)'", SHARES);
    assert_output("cat my*/* | reshare convert -", SHARES);
}
END_TEST

static const char *const faults[][2] = {
    {"s,ana,1\ns,,2\n", "shares.csv, line 3: a share needs a user"},
    {"s,ana,soon\n", "line 2: time: \"soon\" is not a time"},
    {"s,9.06e+17,1\n", "line 2: user: the id 9.06e+17 has lost digits, as when a spreadsheet"},
    {"s,ana,02/03/2020\ns,bo,04/03/2020\n", "line 2: time: the date \"02/03/2020\" could be day"},
    {"s,ana,43892.33\ns,bo,43904.74\n", "a spreadsheet's count of days"},
    {"s,ana,20200302\ns,bo,20200314\n", "YYYYMMDD,"},
    {"s,ana,20200302080000\n", "YYYYMMDDhhmmss"},
    {"s,Smith, Ana,1\n", "line 2: the row has 4 cells and the header 3"},
    {"s,\"ana,1\ns,bo,2\n", "line 2: a quotation mark opens a cell and none closes it"},
    {"s,\"ana,1\ns,\"bo\",2\ns,cy,3\n", "line 2: a quotation mark opens a cell"},
    {"s,chlo\xE9,1\n", "line 2: the text is not UTF-8; name its encoding with --encoding"},
    {"", "holds no events"}};

START_TEST(a_row_that_cannot_be_read_is_an_error_with_its_line_and_cause) {
    g_autofree char *table = g_strconcat("story,user,time\n", faults[_i][0], NULL);
    write_file("shares.csv", table);
    assert_refused("reshare convert shares.csv", 1, faults[_i][1]);
}
END_TEST

static const char *const totals[] = {
    "user,followers,likes\nana,1200,0.5\nbo,34,2\nTotal,\"1,234\",2.5\n,,\n",
    "user;followers;likes\nana;1200;0,5\nbo;34;2\nSUMME:;;2,5\n",
    "user,followers,likes\nana,1200,0.5\nbo,34,2\nGrand Total,1234,1.25\n"};

START_TEST(a_row_that_sums_those_above_it_is_left_out) {
    write_file("users.csv", totals[_i]);
    assert_output("reshare convert users.csv | cut -d'\"' -f8", "ana\nbo\n");
    assert_refused("reshare convert users.csv", 0, "line 4: left out a row of totals");
}
END_TEST

START_TEST(a_total_that_is_no_sum_is_refused_at_the_end_and_is_data_elsewhere) {
    write_file("users.csv", "user,followers\nana,1\nbo,2\nTotal,70\n");
    assert_refused("reshare convert users.csv", 1, "line 4: the last row looks like a row of tot");
    assert_output("echo total,73 | cat users.csv - | reshare convert - | cut -d'\"' -f8",
                  "ana\nbo\nTotal\ntotal\n");
}
END_TEST

START_TEST(a_missing_column_is_named) {
    write_file("follows.csv", "source,target\na,b\n");
    assert_refused("reshare convert follows.csv", 1, "the columns follower and followee");
}
END_TEST

START_TEST(a_folder_and_its_files_one_by_one_give_all_kinds_of_event) {
    g_autofree char *events = output_of("reshare convert " FIXTURES "tables");
    assert_output("reshare convert " FIXTURES "tables/*", events);
    assert_contains(events, "{\"type\":\"follow\",\"time\":1580000060.5,\"follower\":\"chloé\","
                            "\"followee\":\"bo\"}");
    assert_contains(events, "\"label\":\"real\",\"custom\":{\"reach\":1250.5}}");
    assert_contains(events, "\"verified\":true,\"created\":1305590400,\"bio\":\"Reporter\"");
    assert_contains(events, "{\"type\":\"post\",\"time\":1582189200,\"user\":\"ana\"");
    assert_contains(events, "{\"type\":\"reply\",\"time\":1583139600,\"user\":\"chloé\"");
    assert_contains(events, "\"user\":\"906543210987654321\"");
    assert_contains(events, "\"text\":\"A \\\"shark\\\" indeed\"");
}
END_TEST

static const char *const profiles[] = {
    "user,followers,trust,town\na,12500,0.5,Oslo\n", "id,followers_count,trust\na,\"12,500\",0.5\n",
    "user;followers;trust\na;12.500;0,5\n",          "user\tfollowers\ttrust\na\t12,500\t0.5\n",
    "user;followers;trust\na;12\u00a0500;0,50\n",    "user,followers,trust\na,12500,\"0,500\"\n"};

START_TEST(further_numbers_are_custom_and_other_cells_settle_the_decimal_mark) {
    write_file("users.csv", profiles[_i]);
    assert_output("reshare convert users.csv", "{\"type\":\"profile\",\"user\":\"a\","
                                               "\"followers\":12500,\"custom\":{\"trust\":0.5}}\n");
}
END_TEST

START_TEST(a_decimal_mark_that_nothing_settles_is_an_error) {
    write_file("users.csv", "user;reach\na;12.500\n");
    assert_refused("reshare convert users.csv", 1, "line 2: in \"12.500\" the mark could");
}
END_TEST

START_TEST(repeats_and_self_follows_count_for_nothing) {
    write_file("data/shares.csv", "story,user,time\ns,a,1\ns,a,1\ns,a,9\ns,b,2\n");
    write_file("data/follows.csv", "follower,followee\nb,a\nb,a\na,a\n");
    g_autofree char *json = output_of("reshare inspect data --json");
    ck_assert(number_at(json, "shares") == 2 && number_at(json, "follows") == 1);
}
END_TEST

START_TEST(what_is_left_unread_gets_a_notice) {
    write_file("data/shares.csv", "story,user,time\ns,a,1\n");
    write_file("data/stories.csv", "story,label\ns,1\n");
    write_file("data/follows.xlsx", "PK");
    write_file("data/edges_2020.csv", "follower,followee\nb,a\n");
    write_file("data/users.csv", "user,trust\na,#DIV/0!\nb,0.5\n");
    assert_refused("reshare inspect data", 0,
                   "line 2: the column trust has text among its numbers");
    assert_refused("reshare inspect data", 0, "follows.xlsx is not read");
    assert_refused("reshare inspect data", 0, "edges_2020.csv is not read");
    assert_refused("reshare inspect data", 0, "count as unlabelled");
    assert_refused("reshare inspect data/follows.xlsx", 1, "save it as CSV");
}
END_TEST

START_TEST(ids_cannot_become_formulas_and_our_readers_undo_the_guard) {
    write_file("follows.csv", "follower,followee\n=1+1,@ana\n-5,+b\n'c,@ana\n");
    assert_output("reshare graph follows.csv | cut -d, -f1 | LC_ALL=C sort",
                  "''c\n'+b\n'-5\n'=1+1\n'@ana\nuser\n");
    assert_output("reshare graph follows.csv | cut -d, -f1,2 >users.csv; reshare convert users.csv "
                  "| cut -d'\"' -f8 | LC_ALL=C sort",
                  "'c\n+b\n-5\n=1+1\n@ana\n");
    write_file("shares.csv", "story,user,time\n=a,-5,1\n=b,+b,2\n=b,-5,3\n");
    assert_output("reshare features shares.csv follows.csv | sed 1d | cut -d, -f1-4",
                  "2,'=b,'+b,'-5\n");
}
END_TEST

void add_tests(TCase *tests) {
    add_test_for_each(tests, every_spelling_of_a_table_gives_the_same_events, spellings);
    add_test_for_each(tests, a_row_that_cannot_be_read_is_an_error_with_its_line_and_cause, faults);
    add_test_for_each(tests, a_row_that_sums_those_above_it_is_left_out, totals);
    tcase_add_test(tests, a_total_that_is_no_sum_is_refused_at_the_end_and_is_data_elsewhere);
    tcase_add_test(tests, a_missing_column_is_named);
    tcase_add_test(tests, a_folder_and_its_files_one_by_one_give_all_kinds_of_event);
    add_test_for_each(tests, further_numbers_are_custom_and_other_cells_settle_the_decimal_mark,
                      profiles);
    tcase_add_test(tests, a_decimal_mark_that_nothing_settles_is_an_error);
    tcase_add_test(tests, repeats_and_self_follows_count_for_nothing);
    tcase_add_test(tests, what_is_left_unread_gets_a_notice);
    tcase_add_test(tests, ids_cannot_become_formulas_and_our_readers_undo_the_guard);
}

<?php
// What differs from the settings that MediaWiki's installer writes.

// Debian's own folders for these are outside the data.
$wgCacheDirectory = "$wgSQLiteDataDir/cache";
$wgUploadDirectory = "$wgSQLiteDataDir/images";
$wgDBerrorLog = false;
$wgDebugLogGroups = [ 'exception' => 'php://stderr' ];

$wgPingback = false;
$wgUseInstantCommons = false;
$wgEnableEmail = false;

$wgGroupPermissions['*']['read'] = false;
$wgGroupPermissions['*']['edit'] = false;

$wgExtensionDirectory = "$IP/extensions-core";
$wgExtensionAssetsPath = '/extensions-core';
wfLoadExtensions( [ 'WikiEditor', 'VisualEditor' ] );
// No errand depends on those before it: the first edit has no greeting, and a new page does not open in the last editor used.
$wgVisualEditorShowBetaWelcome = false;
$wgHiddenPrefs[] = 'visualeditor-editor';

// A browser sends a cookie to every port, and several wikis may be open in it.
$wgCookiePrefix = 'wiki' . parse_url( $wgServer, PHP_URL_PORT );
// The watchlist changes only when someone means it to.
$wgDefaultUserOptions['watchdefault'] = 0;
$wgDefaultUserOptions['watchcreations'] = 0;

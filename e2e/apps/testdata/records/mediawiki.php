<?php
// Usage: php mediawiki.php MEDIAWIKI
// Stores the records on its standard input through MediaWiki's own services, as Sam.

require array_pop( $argv ) . '/maintenance/Maintenance.php';

class WriteRecords extends Maintenance {
	public function execute() {
		$services = MediaWiki\MediaWikiServices::getInstance();
		$sam = User::newFromName( 'Sam' );
		foreach ( json_decode( stream_get_contents( STDIN ), true ) as $key => $value ) {
			[ $kind, $name ] = explode( ' ', $key, 2 );
			$title = Title::newFromText( $name );
			$page = $services->getWikiPageFactory()->newFromTitle( $title );
			match ( true ) {
				$kind === 'watching' => $services->getWatchlistManager()->setWatch( $value !== '', $sam, $title ),
				$kind === 'page' && $value === '' => $page->doDeleteArticleReal( '', $sam ),
				$kind === 'page' => $page->doUserEditContent( ContentHandler::makeContent( $value, $title ), $sam, '' ),
			};
		}
	}
}

$maintClass = WriteRecords::class;
require RUN_MAINTENANCE_IF_MAIN;
